#include "exercise/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "exercise/exercise_json.hpp"
#include "gamefile/gamefile.hpp"
#include "submission/places.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr const char* kExerciseFile = "exercise.json";

fs::path find_exercise(const std::string& name) {
  const fs::path shipped = project_root() / "docs" / "exercises";
  const fs::path path = to_path(name);
  const fs::path own = fs::is_directory(path) ? path / kExerciseFile : path;
  const fs::path ours = shipped / path / kExerciseFile;
  const bool is_ours = !has(name, "/") && fs::is_regular_file(ours);
  if (is_ours && fs::is_regular_file(own) && !is_same_file(own, ours)) {
    throw InputError(
        fmt::format("'{0}' can mean two exercises. Write ./{0} for the one in this "
                    "folder, or {1} for the project's",
                    name, shell_word(path_for_user(shipped / path))));
  }
  if (is_ours || fs::is_regular_file(own)) {
    return is_ours ? ours : own;
  }
  if (fs::is_directory(path)) {
    throw InputError(name, 0, fmt::format("this folder has no {}", kExerciseFile));
  }
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(shipped, ignored)) {
    if (fs::exists(entry.path() / kExerciseFile)) {
      names.insert(entry.path().filename().string());
    }
  }
  const std::string list = joined({names.begin(), names.end()}, ", ");
  throw InputError(
      fmt::format("there is no exercise '{}'; give a folder, a file or one of: {}", name, list));
}

std::string read_part(const fs::path& file, Exercise& exercise) {
  exercise.files.push_back({"a file of the exercise", file});
  return read_text(file);
}

Submission read_code(const fs::path& file, Exercise& exercise) {
  exercise.files.push_back({"a file of the exercise", file});
  Submission code = load_submission(file);
  if (!code.problem.empty()) {
    throw InputError(path_for_user(file), 0, code.problem);
  }
  return code;
}

// The answer and the hidden games stay secret, however they are named and wherever a link leads.
void check_handed_out(const fs::path& folder, const std::string& name) {
  std::error_code error;
  const fs::path path =
      fs::canonical(folder / to_path(name), error).lexically_relative(fs::canonical(folder));
  const std::string first = error ? "" : lower_case(path.begin()->string());
  if (error || !fs::is_regular_file(folder / path) ||
      is_one_of(first, {"..", "hidden", "answer.cpp"})) {
    throw InputError(
        path_for_user(folder / kExerciseFile), 0,
        fmt::format("'files' lists '{}', which is {}", printable(name),
                    error || first.empty() || first == ".." ? "no file in the exercise's folder"
                                                            : "not for students"));
  }
}

void read_games(const fs::path& folder, bool is_hidden, Exercise& exercise) {
  for (const HandedIn& file : files_in(folder)) {
    const fs::path path = folder / to_path(file.path);
    if (lower_case(path.extension().string()) != ".snake") {
      throw InputError(path_for_user(path), 0, "this is no game; a test's name must end in .snake");
    }
    const std::string text = read_part(path, exercise);
    // A warning means that the game is probably not the one that was meant, and marks rest on it.
    for (const std::string& warning : parse_game_file(text, path_for_user(path)).warnings) {
      throw InputError(warning + "; an exercise's game must have no warning");
    }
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
    scheme.starter = read_code(folder / "starter.cpp", exercise).files.front().code;
  }
  if (fs::exists(folder / "answer.cpp")) {
    exercise.answer = read_code(folder / "answer.cpp", exercise);
  }
  for (const std::string& name : exercise.handed_out) {
    check_handed_out(folder, name);
    if (may_be_source(name)) {
      const fs::path path = to_path(name).lexically_normal();
      exercise.files.push_back({"a file of the exercise", folder / path});
      scheme.given[path.generic_string()] = read_file(folder / path);
    }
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
    read_exercise_json(file.filename() == kExerciseFile, exercise);
  } catch (const InputError& error) {
    throw InputError(path_for_user(file), 0, error.what());
  }
  Scheme& scheme = exercise.scheme;
  scheme.starter = read_file_or_empty(project_root() / "variants/starter/snake.cpp");
  exercise.name = file.stem().string();
  if (file.filename() == kExerciseFile) {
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
