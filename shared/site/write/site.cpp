#include "site/write/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

using Json = nlohmann::ordered_json;
using grader::Exercise;

// The choice "No exercise" has this name in addresses and in the browser's storage.
constexpr std::string_view kNoExercise = "own";

constexpr std::string_view kOwnSheet =
    "# Your own snake\n\n"
    "Store the body in any way that you like. Check tests that your snake is right, and shows what "
    "each operation costs.\n\n"
    "[Your own variant](your-own-variant.md) says what each function must do. **Start from** has "
    "the four variants, and [snakes with a bug to find](find-the-bug.md).\n";

std::set<fs::path> entries_of(const fs::path& folder) {
  return {fs::directory_iterator(folder), {}};
}

// A picture that really lies in the exercise's folder, wherever a link leads.
bool is_own_picture(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path inside = fs::canonical(file, error).lexically_relative(fs::canonical(folder));
  return !error && !is_one_of(lower_case(shown(*inside.begin())), {"..", "hidden"}) &&
         is_one_of(lower_case(shown(inside.extension())),
                   {".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp"});
}

std::string sheet_of(const Exercise& exercise, const fs::path& root, Files& files) {
  const auto redirect = [&](const markdown::FileLink& link) -> std::optional<std::string> {
    const fs::path file = (exercise.folder / to_path(link.path)).lexically_normal();
    const fs::path place = file.lexically_relative(root);
    if (link.is_picture && !files.contains(place) && is_own_picture(file, exercise.folder)) {
      const fs::path copy =
          fs::path("write/pictures") / to_path(exercise.name) / fs::relative(file, exercise.folder);
      files[copy] = read_file(file);
      return address_between(kWritePage, copy);
    }
    for (const fs::path& page :
         {fs::path(place).concat(".html"), fs::path(place).replace_extension(".html"), place}) {
      if (files.contains(page)) {
        return address_between(kWritePage, page);
      }
    }
    return {};
  };
  const std::string sheet =
      exercise.sheet.empty() ? "# " + exercise.scheme.title + "\n" : exercise.sheet;
  return markdown::to_html(sheet, redirect, code_html, [](std::string_view) { return ""; }).html;
}

Json describe(const Exercise& exercise, const fs::path& root, Files& files) {
  Json games = Json::array();
  bool has_hidden_games = false;
  for (const grader::OwnGame& game : exercise.scheme.games) {
    has_hidden_games = has_hidden_games || game.is_hidden;
    if (!game.is_hidden) {
      games.push_back({{"name", game.name}, {"text", game.text}});
    }
  }
  Json headers = Json::object();
  for (const std::string& name : exercise.handed_out) {
    if (is_one_of(lower_case(shown(to_path(name).extension())), {".h", ".hpp"})) {
      headers[name] = read_text(exercise.folder / to_path(name));
    }
  }
  // Its comments are the lecturer's own.
  const std::string json =
      exercise.json.empty() ? "" : Json::parse(exercise.json, nullptr, true, true).dump();
  return {{"name", exercise.name},
          {"title", exercise.scheme.title},
          {"sheet", sheet_of(exercise, root, files)},
          {"starter", exercise.scheme.starter},
          {"json", json},
          {"games", games},
          {"hasHiddenGames", has_hidden_games},
          {"headers", headers}};
}

Json describe_examples(const fs::path& root) {
  Json list = Json::array();
  const auto add = [&](const char* group, const std::string& name, const fs::path& file) {
    list.push_back({{"group", group},
                    {"name", name},
                    {"path", file.lexically_relative(root).generic_string()},
                    {"code", read_text(file)}});
  };
  for (const char* name : {"array", "singly", "doubly", "ring"}) {
    add("The four variants", name, root / "variants" / name / "snake.cpp");
  }
  for (const fs::path& file : entries_of(root / "variants/mistakes")) {
    if (file.extension() == ".cpp") {
      add("Snakes with a bug to find", shown(file.stem()), file);
    }
  }
  return list;
}

}  // namespace

std::vector<Exercise> exercises_for_write(const fs::path& root,
                                          const std::vector<std::string>& own) {
  std::vector<Exercise> exercises;
  const auto is_taken = [&](const std::string& name) {
    return name == kNoExercise || std::ranges::count(exercises, name, &Exercise::name) > 0;
  };
  for (const std::string& folder : own) {
    Exercise exercise = grader::load_exercise(folder);
    if (folder.empty() || is_taken(exercise.name)) {
      throw InputError(
          fmt::format("--exercise '{}' needs a folder with a name of its own: work is "
                      "kept under that name",
                      printable(folder)));
    }
    exercises.push_back(std::move(exercise));
  }
  // The first lab comes first. A lecturer's exercise replaces the project's of the same name.
  std::vector<fs::path> shipped{root / "docs/exercises/linked-list"};
  std::ranges::copy(entries_of(root / "docs/exercises"), std::back_inserter(shipped));
  for (const fs::path& folder : shipped) {
    if (fs::exists(folder / "exercise.json") && !is_taken(shown(folder.filename()))) {
      exercises.push_back(grader::load_exercise(folder.string()));
    }
  }
  return exercises;
}

void add_write_data(Files& files, const fs::path& root, const std::vector<Exercise>& exercises) {
  Json list = Json::array();
  for (Exercise exercise : exercises) {
    exercise.folder = exercise.folder.empty() ? root : exercise.folder;
    list.push_back(describe(exercise, root, files));
  }
  Exercise own{.name = std::string(kNoExercise), .folder = root / "docs"};
  own.sheet = kOwnSheet;
  own.scheme.title = "No exercise: your own snake";
  own.scheme.starter = read_text(root / "variants/starter/snake.cpp");
  list.push_back(describe(own, root, files));
  const Json data{{"exercises", list}, {"examples", describe_examples(root)}};
  files["write/data.js"] = fmt::format("const WRITE_DATA = {};\n",
                                       data.dump(-1, ' ', true, Json::error_handler_t::replace));
}

void add_write_page(Files& files, const fs::path& root, const fs::path& built) {
  const fs::path source = root / "shared/site/write";
  files[kWritePage] =
      with_site_bar(kWritePage, read_file(source / "write.html"), /*has_write=*/true);
  // Only under a name like this can the service worker keep it.
  files["write-play.html"] = files.at(kPlayPage);
  files["write/engine.js"] = read_file(source / "../web/engine.js");
  files["write/stepper.js"] = read_file(source / "../learn/stepper.js");
  files["write-offline.js"] = read_file(source / "offline.js");
  for (const fs::path& file : entries_of(built)) {
    files["write" / file.filename()] = read_file(file);
  }
}

}  // namespace snake::site
