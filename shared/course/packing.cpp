#include "course/packing.hpp"

#include <nlohmann/json.hpp>

#include "course/zip.hpp"
#include "support/text.hpp"

namespace snake::grader {

std::string Pack::read(const fs::path& file) {
  inputs.push_back({"a file that goes into it", file});
  return read_file(file);
}

void Pack::copy(const fs::path& source, const std::string& place) {
  if (!fs::is_directory(source)) {
    files[place] = read(source);
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(source)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && !is_one_of(name, {"__pycache__", "node_modules"})) {
      copy(entry.path(), (fs::path(place) / name).string());
    }
  }
}

void Pack::add_exercise(const Exercise& exercise, const std::string& place,
                        bool with_hidden_games) {
  inputs.insert(inputs.end(), exercise.files.begin(), exercise.files.end());
  files[place + "starter.cpp"] = exercise.scheme.starter;
  bool has_games = false;
  for (const OwnGame& game : exercise.scheme.games) {
    if (with_hidden_games || !game.is_hidden) {
      files[place + (game.is_hidden ? "hidden/" : "tests/") + game.name] = game.text;
      has_games = true;
    }
  }
  // It must describe the folder as that is now. The lecturer's comments stay behind.
  auto json = nlohmann::ordered_json::parse(exercise.json, nullptr, true, true);
  json.emplace("format", 1);
  json.erase("files");
  for (const auto& [path, code] : exercise.scheme.given) {
    files[place + path] = code;
    json["files"].push_back(path);
  }
  if (!has_games) {
    json["stages"].erase("tests");
  }
  files[place + "exercise.json"] = json.dump(2) + "\n";
}

void Pack::write(const fs::path& zip) const {
  std::vector<ZipEntry> entries;
  for (const auto& [path, bytes] : files) {
    entries.push_back({path, bytes, bytes.starts_with("#!")});
  }
  make_folder_for(zip);
  replace_file(zip, make_zip(entries));
}

PackedFiles sources_in_zip(const fs::path& zip) {
  PackedFiles files;
  for (ZipEntry& entry : read_archive(zip)) {
    files[entry.path] = std::move(entry.bytes);
  }
  return files;
}

std::vector<std::string> items_of(const std::string& list) {
  const std::string lines = replace_all(list, ":", "\n");
  const std::vector<std::string_view> items = lines_of(lines);
  return {items.begin(), items.end()};
}

}  // namespace snake::grader
