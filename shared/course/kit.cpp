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

// Replaces each @NAME@ of a template. What is put in is not looked at again.
std::string fill(Pack& kit, const char* name, const std::map<std::string, std::string>& values) {
  const std::string text = kit.read(project_root() / "shared/course/kit" / name);
  std::string filled;
  std::size_t done = 0;
  for (std::size_t start = 0; (start = text.find('@', done)) != text.npos;) {
    const std::size_t end = text.find('@', start + 1);
    filled += text.substr(done, start - done) + values.at(text.substr(start + 1, end - start - 1));
    done = end + 1;
  }
  return filled + text.substr(done);
}

std::string as_text(const std::string& words) { return escape_markdown(printable(words)); }

// What the grader gives marks for and the kit cannot judge.
std::string describe_unmeasured(const Scheme& scheme) {
  std::string list;
  for (const Bound& bound : scheme.bounds) {
    list += fmt::format("- {} ({} marks)\n", as_text(bound.name), format_score(bound.weight));
  }
  if (std::any_of(scheme.games.begin(), scheme.games.end(),
                  [](const OwnGame& game) { return game.is_hidden; })) {
    list += "- your lecturer's hidden games (a part of the stage `tests`)\n";
  }
  if (scheme.structure) {
    list += fmt::format("- whether your snake is {}\n", as_text(scheme.structure->name));
  }
  if (!scheme.forbidden.empty()) {
    list += "- whether you use a container that the sheet forbids\n";
  }
  return "This kit checks that your snake plays correctly. It gives no mark, and it cannot "
         "measure:\n\n" +
         list + "- some memory errors, such as `delete` for `delete[]`, which the grader finds\n";
}

void add_project(Pack& kit) {
  const std::vector<std::string> folders = items_of(SNAKE_KIT_FOLDERS);
  for (const std::string& folder : folders) {
    kit.copy(project_root() / "shared" / folder, "snake-suite/shared/" + folder);
  }
  for (const std::string name : {".cmake", "LICENSE"}) {
    kit.copy(project_root() / name, "snake-suite/" + name);
  }
  for (const std::string name : {"check.cpp", "no_dialogs.cpp"}) {
    kit.copy(project_root() / "shared/course/kit" / name, "snake-suite/" + name);
  }
  kit.copy(build_folder() / "harness/libraries", "snake-suite/libraries");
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
  for (const Stage stage : conformance::kStages) {
    stages.emplace_back(name_of(stage));
  }
  if (std::any_of(scheme.games.begin(), scheme.games.end(),
                  [](const OwnGame& game) { return !game.is_hidden; })) {
    stages.emplace_back(name_of(Stage::tests));
  }
  const std::string title = as_text(scheme.title.empty() ? exercise.name : scheme.title);
  const std::string unmeasured = describe_unmeasured(scheme);
  kit.files["CMakeLists.txt"] = fill(kit, "top.cmake.in", {{"STAGES", joined(stages, " ")}});
  kit.files["snake-suite/not-measured.txt"] = unmeasured;
  kit.files["README.md"] =
      fill(kit, "README.md.in", {{"TITLE", title}, {"NOT_MEASURED", unmeasured}});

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
  return files.contains("snake-suite/check.cpp") &&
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
