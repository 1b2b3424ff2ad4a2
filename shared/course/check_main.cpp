// snake-check: the program behind ./run check. It needs no library for zip files, so a student can
// build it quickly.
#include "course/check_one.hpp"
#include "course/flags.hpp"
#include "submission/places.hpp"

namespace snake::grader {
namespace {

int run_check(int argc, char** argv) {
  std::string name;
  std::string json;
  MarkingFlags flags;
  CLI::App app("Tests one variant of Snake, and measures its costs. See docs/your-own-variant.md.",
               is_installed() ? "snake-check" : "./run check");
  app.add_option("NAME", name, "A variant, a .cpp file or a folder")->required();
  app.add_option("--json", json, "Write Gradescope's results.json to this file")->type_name("FILE");
  add_marking_flags(app, flags);
  app.add_flag("--confined", flags.is_confined, "Run code that is not your own in the sandbox");
  return parse_flags(app, argc, argv) ? check_one(name, json, flags) : 0;
}

}  // namespace
}  // namespace snake::grader

int main(int argc, char** argv) {
  return snake::grader::run_command_line("snake-check",
                                         [&] { return snake::grader::run_check(argc, argv); });
}
