#include "app/lineup.hpp"
#include "app/program.hpp"

namespace snake {
namespace {

void race(const Options& options, GameSaver& saver) {
  const Lineup lineup = race_lineup(options);
  if (options.html) {
    write_page(options, lineup, saver);
  } else if (options.headless) {
    run_headless(options, lineup, saver);
  } else {
    run_in_terminal(options, lineup, saver);
  }
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) { return snake::run_program(argc, argv, "", snake::race); }
