// snake-check: the program behind ./run check. It needs no library for zip files, so a student can
// build it quickly, and it hands a lecturer's commands to snake-course.
#include <unistd.h>

#include "course/check_one.hpp"
#include "course/flags.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

int run_check(int argc, char** argv) {
  if (argc > 1 && is_one_of(argv[1], {"grade", "gradescope", "handout"})) {
    execv((build_folder() / "bin" / "snake-course").c_str(), argv);
    throw std::runtime_error(std::string("snake-course is not built; use ./run ") + argv[1]);
  }
  std::string name;
  std::string json;
  MarkingFlags flags;
  CLI::App app("Checks a variant of Snake. See docs/your-own-variant.md.", "./run");
  CLI::App& command = *app.add_subcommand("check", "Test one variant, and measure its costs");
  command.add_option("NAME", name, "A variant, a .cpp file or a folder")->required();
  command.add_option("--json", json, "Write Gradescope's results.json to this file")
      ->type_name("FILE");
  add_marking_flags(command, flags);
  return parse_flags(app, argc, argv) ? check_one(name, json, flags) : 0;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  return snake::grader::run_command_line([&] { return snake::grader::run_check(argc, argv); });
}
