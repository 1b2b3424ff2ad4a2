#include "course/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "course/exercise_json.hpp"
#include "gamefile/gamefile.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr const char* kExerciseFile = "exercise.json";

// Each shipped folder has a file of format 1 beside it. A lecturer who has changed the weights in
// that file still means that file by the exercise's name.
bool is_as_shipped(const fs::path& file) {
  constexpr std::array<std::uint64_t, 3> kHashes{0x391a61a131644aedU, 0xfd69fca7f2160f0cU,
                                                 0x12dda445a21fa2e5U};
  const std::uint64_t hash = stable_hash(replace_all(read_file(file), "\r", ""));
  return std::count(kHashes.begin(), kHashes.end(), hash) > 0;
}

fs::path find_exercise(const std::string& name) {
  const fs::path shipped = project_root() / "docs" / "exercises";
  if (fs::path file = shipped / (name + ".json");
      fs::is_regular_file(file) && !is_as_shipped(file)) {
    return file;
  }
  // "./linked-list" is the lecturer's own folder.
  const fs::path folder = has(name, "/") ? fs::path(name) : shipped / name;
  for (const fs::path& file :
       {folder / kExerciseFile, fs::path(name) / kExerciseFile, fs::path(name)}) {
    if (fs::is_regular_file(file)) {
      return file;
    }
  }
  if (fs::is_directory(name)) {
    throw InputError(name, 0, fmt::format("this folder has no {}", kExerciseFile));
  }
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(shipped, ignored)) {
    if (entry.path().extension() == ".json" || fs::exists(entry.path() / kExerciseFile)) {
      names.insert(entry.path().stem().string());
    }
  }
  const std::string list = joined({names.begin(), names.end()}, ", ");
  throw InputError(
      fmt::format("there is no exercise '{}'; give a folder, a file or one of: {}", name, list));
}

std::string read_part(const fs::path& file, Exercise& exercise) {
  exercise.files.push_back({"a file of the exercise", file});
  return utf16_to_utf8(read_file(file));
}

void read_games(const fs::path& folder, bool is_hidden, Exercise& exercise) {
  for (const HandedIn& file : files_in(folder)) {
    const fs::path path = folder / file.path;
    if (lower_case(path.extension().string()) != ".snake") {
      throw InputError(path_for_user(path), 0, "this is no game; a test's name must end in .snake");
    }
    const std::string text = read_part(path, exercise);
    parse_game_file(text, path_for_user(path));
    exercise.scheme.games.push_back({file.path, text, is_hidden});
  }
}

void read_folder(const fs::path& folder, Exercise& exercise) {
  Scheme& scheme = exercise.scheme;
  exercise.folder = folder;
  if (fs::exists(folder / "sheet.md")) {
    exercise.sheet = read_part(folder / "sheet.md", exercise);
  }
  if (fs::exists(folder / "starter.cpp")) {
    scheme.starter = read_part(folder / "starter.cpp", exercise);
  }
  if (fs::exists(folder / "answer.cpp")) {
    read_part(folder / "answer.cpp", exercise);
    exercise.answer = load_submission(folder / "answer.cpp");
  }
  read_games(folder / "tests", false, exercise);
  read_games(folder / "hidden", true, exercise);
}

}  // namespace

Exercise load_exercise(const std::string& name) {
  Exercise exercise;
  if (name.empty()) {
    for (const Stage stage : conformance::kStages) {
      exercise.scheme.weights[stage] = 10;
    }
    return exercise;
  }
  const fs::path file = fs::absolute(find_exercise(name)).lexically_normal();
  exercise.json = read_part(file, exercise);
  try {
    exercise.scheme = parse_scheme(exercise.json);
  } catch (const InputError& error) {
    throw InputError(path_for_user(file), 0, error.what());
  }
  Scheme& scheme = exercise.scheme;
  scheme.starter = read_file(project_root() / "variants/starter/snake.cpp");
  exercise.name = file.stem().string();
  if (file.filename() == kExerciseFile && !scheme.is_all_or_nothing) {
    exercise.name = file.parent_path().filename().string();
    read_folder(file.parent_path(), exercise);
  }
  if (scheme.games.empty() == scheme.weights.contains(Stage::tests)) {
    if (!scheme.games.empty() || scheme.weights[Stage::tests] > 0) {
      throw InputError(
          path_for_user(file), 0,
          scheme.games.empty()
              ? "'stages.tests' has marks, but there is no game in tests/ or hidden/"
              : "'stages.tests' is missing, so the games in tests/ and hidden/ would not count");
    }
    scheme.weights.erase(Stage::tests);
  }
  return exercise;
}

}  // namespace snake::grader
