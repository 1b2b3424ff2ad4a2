// A game plays the one variant that it is linked with.
#include "app/program.hpp"
#include "console/process.hpp"

int main(int argc, char** argv) {
  using namespace snake;
  if (variants().size() != 1) {
    console::print_error("snake: a variant's file must have exactly one SNAKE_REGISTER line");
    return 1;
  }
  const Lineup lineup{{&variants().front()}};
  return run_program(argc, argv, variants().front().name,
                     [&](const Options& options, GameSaver& saver) {
                       (options.headless ? run_headless : run_in_terminal)(options, lineup, saver);
                     });
}
