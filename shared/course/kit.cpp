#include "course/kit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/command.hpp"
#include "course/kit_sheet.hpp"
#include "course/packing.hpp"
#include "feedback/formats.hpp"
#include "submission/places.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr const char* kExercisePlace = "snake-suite/exercise/";

// Replaces each @NAME@ of a template, and @@ with @. What is put in is not looked at again.
std::string fill(Pack& kit, const char* name, const std::map<std::string, std::string>& values) {
  const std::string text = kit.read(project_root() / "shared/course/kit" / name);
  std::string filled;
  std::size_t done = 0;
  for (std::size_t start = 0; (start = text.find('@', done)) != text.npos;) {
    const std::size_t end = text.find('@', start + 1);
    const std::string key = text.substr(start + 1, end - start - 1);
    filled += text.substr(done, start - done) + (key.empty() ? "@" : values.at(key));
    done = end + 1;
  }
  return filled + text.substr(done);
}

std::string as_text(const std::string& words) { return escape_markdown(printable(words)); }

bool has_game(const Scheme& scheme, bool is_hidden) {
  return std::ranges::find(scheme.games, is_hidden, &OwnGame::is_hidden) != scheme.games.end();
}

std::string list_marks(const Scheme& scheme) {
  std::string list;
  for (const Part& part : blank_report(scheme).parts) {
    if (part.weight > 0) {
      list += fmt::format("- {} ({} marks)\n", as_text(part.name), format_score(part.weight));
    }
  }
  return list;
}

std::string describe_hidden_games(const Scheme& scheme) {
  if (!has_game(scheme, true)) {
    return "";
  }
  return fmt::format(
      fmt::runtime(
          has_game(scheme, false)
              ? "Your lecturer also has hidden games, which share the {} marks for tests.\n"
              : "Your lecturer's hidden games are worth {} more marks.\n"),
      format_score(scheme.weights.at(Stage::tests)));
}

// They go beside snake.cpp, which may include them.
void add_listed_files(const Exercise& exercise, Pack& kit) {
  for (const std::string& name : exercise.handed_out) {
    const std::string place = to_path(name).lexically_normal().generic_string();
    const auto is_there = [&](const auto& file) {
      return lower_case(file.first) == lower_case(place);
    };
    if (place.starts_with("../") || place.starts_with('/') ||
        std::ranges::any_of(kit.files, is_there)) {
      throw InputError(
          fmt::format("'files' lists '{}', and a kit has no room for that name", printable(name)));
    }
    if (place != "sheet.md") {
      kit.copy(exercise.folder / to_path(name), place);
    }
  }
}

void add_project(Pack& kit) {
  const std::vector<std::string> folders = items_of(SNAKE_KIT_FOLDERS);
  for (const std::string& folder : folders) {
    kit.copy(project_root() / "shared" / folder, "snake-suite/shared/" + folder);
  }
  for (const std::string name : {".cmake", "LICENSE"}) {
    kit.copy(project_root() / name, "snake-suite/" + name);
  }
  for (const char* name : {"check.cpp", "debugger.cpp", "debugger.hpp", "kit_paths.hpp.in"}) {
    const std::string path = fmt::format("shared/course/kit/{}", name);
    kit.copy(project_root() / path, "snake-suite/" + path);
  }
  kit.copy(library_folder() / "libraries", "snake-suite/libraries");
  kit.copy(project_root() / ".devcontainer", ".devcontainer");
  kit.copy(project_root() / "shared/course/kit/gitignore", ".gitignore");
  kit.files["snake-suite/CMakeLists.txt"] =
      fill(kit, "suite.cmake.in", {{"MODULES", joined(folders, " ")}, {"VERSION", SNAKE_VERSION}});
}

void add_exercise(const Exercise& exercise, Pack& kit) {
  const Scheme& scheme = exercise.scheme;
  kit.add_exercise(exercise, kExercisePlace, false);
  kit.files["snake.cpp"] = scheme.starter;
  std::vector<std::string> stages;
  stages.reserve(std::size(conformance::kStages) + 1);
  for (const Stage stage : conformance::kStages) {
    stages.emplace_back(name_of(stage));
  }
  if (has_game(scheme, false)) {
    stages.emplace_back(name_of(Stage::tests));
  }
  const std::string title = as_text(scheme.title.empty() ? exercise.name : scheme.title);
  const std::string hidden = describe_hidden_games(scheme);
  kit.files["CMakeLists.txt"] = fill(kit, "top.cmake.in", {{"STAGES", joined(stages, " ")}});
  kit.files["snake-suite/hidden-games.txt"] = hidden;
  kit.files["README.md"] = fill(kit, "README.md.in",
                                {{"TITLE", title},
                                 {"MARKS", list_marks(scheme)},
                                 {"HIDDEN_GAMES", hidden.empty() ? "" : "\n" + hidden}});
  add_listed_files(exercise, kit);

  std::string sheet = exercise.sheet;
  // The sheet of a single file of format 1 lies beside it.
  if (const fs::path beside = fs::path(exercise.files.front().path).replace_extension(".md");
      sheet.empty() && fs::is_regular_file(beside)) {
    sheet = decode_text(kit.read(beside));
  }
  if (sheet.empty()) {
    print_to_stderr("The exercise has no sheet.md, so the kit's sheet has only its title.");
    sheet = fmt::format("# {}\n\nYour lecturer will tell you the task.\n", title);
  }
  add_sheet(sheet, exercise, kit);
}

// A kit in which someone has begun to work is no longer ours to replace.
bool is_unused_kit(const fs::path& zip, const Exercise& exercise) {
  PackedFiles files = sources_in_zip(zip);
  const std::string& code = files["snake.cpp"];
  return files.contains("snake-suite/shared/core/snake.hpp") &&
         (code == files[kExercisePlace + std::string("starter.cpp")] ||
          code == exercise.scheme.starter);
}

}  // namespace

void pack_kit(fs::path zip, const Exercise& exercise) {
  if (zip.empty()) {
    zip = path_for_user(build_folder() / fmt::format("kit-{}.zip", exercise.name));
  }
  Pack kit;
  add_project(kit);
  add_exercise(exercise, kit);
  const auto is_ours = [&](const fs::path& old) { return is_unused_kit(old, exercise); };
  refuse_overwriting({{"--out", zip, {"an unused kit", is_ours}}}, kit.inputs);
  kit.write(zip);
  fmt::print(message_stream(zip), "Wrote {}. It holds no answer and no hidden game.\n", shown(zip));
}

}  // namespace snake::grader
