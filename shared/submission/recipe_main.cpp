// snake-recipe lets CMake and ./run use the recipe.
//
//   snake-recipe COMPILER ARGUMENT...    stands in front of one of CMake's compile commands
//   snake-recipe --copy FILE FOLDER      copies FILE as snake.cpp, with its own files, as UTF-8
#include <fmt/format.h>

#include <algorithm>

#include "submission/places.hpp"
#include "submission/recipe.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

Submission load_code(const fs::path& path) {
  Submission submission = load_submission(path);
  if (!submission.problem.empty()) {
    throw InputError(submission.problem);
  }
  return submission;
}

int copy(const fs::path& source, const fs::path& folder) {
  const ScratchFolder scratch;
  const Recipe recipe(load_code(source), scratch.path(), false);
  for (const SourceFile& file : recipe.used()) {
    const fs::path path = folder / (&file == recipe.used().data() ? "snake.cpp" : file.stored_as);
    make_folder_for(path);
    replace_file(path, file.code);
  }
  return 0;
}

// Removes a flag and its value from a command, and returns the value.
std::string take_flag(Words& command, std::string_view flag) {
  const auto place = std::ranges::find(command, flag);
  if (command.end() - place < 2) {
    return "";
  }
  std::string value = place[1];
  command.erase(place, place + 2);
  return value;
}

// Tells make when to compile again. A folder changes when a file is added to it.
std::string rule_for(const std::string& target, const Recipe& recipe, const fs::path& folder) {
  std::vector<fs::path> inputs{folder};
  for (const SourceFile& file : recipe.used()) {
    inputs.push_back(fs::absolute(file.name));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(project_root() / "shared/core")) {
    inputs.push_back(entry.path());
  }
  std::string rule = target + ":";
  for (const fs::path& input : inputs) {
    rule += " " + replace_all(replace_all(replace_all(input.string(), " ", "\\ "), "#", "\\#"), "$",
                              "$$");
  }
  return rule + "\n";
}

int compile(Words command) {
  const fs::path source = fs::absolute(take_flag(command, "-c"));
  const std::string object = take_flag(command, "-o");
  const std::string rule_file = take_flag(command, "-MF");
  take_flag(command, "-MT");
  std::erase(command, "-MD");

  // Messages and debuggers must name the student's own files, and not the recipe's copies.
  const std::string home = source.parent_path().string() + "/";
  command.push_back(fmt::format("-ffile-prefix-map={}={}", kSourceFolder, home));
  const ScratchFolder scratch;
  const Recipe recipe(load_code(source), scratch.path(), false);
  const Built built = recipe.compile(command, "variant");
  fmt::print(
      stderr, "{}",
      replace_all("\n" + built.output, fmt::format("\n{}", kSourceFolder), "\n" + home).substr(1));
  if (built.path.empty()) {
    return kExitFailed;
  }
  replace_file(object, read_file(built.path, 256 * kMebibyte));
  if (!rule_file.empty()) {
    replace_file(rule_file, rule_for(object, recipe, source.parent_path()));
  }
  return 0;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-recipe", [&] {
    const snake::grader::Words words(argv + 1, argv + argc);
    return words.size() == 3 && words[0] == "--copy" ? snake::grader::copy(words[1], words[2])
                                                     : snake::grader::compile(words);
  });
}
