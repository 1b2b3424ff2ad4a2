#include <fmt/format.h>

#include "app/program.hpp"
#include "gamefile/text.hpp"
#include "page/embedded.hpp"

namespace snake {
namespace {

// The last of the racers chooses the food. A guest joins them only if --with names it.
Lineup choose_lineup(const Options& options) {
  Lineup lineup;
  bool guest_found = !options.with;
  for (const EmbeddedFile& file : embedded_files()) {
    const bool named = file.name == options.with;
    if (file.group == "racer") {
      lineup.leader = lineup.variants.size();
    }
    if (file.group == "racer" || (file.group == "guest" && named)) {
      lineup.variants.push_back(&find_variant(file.name, Build::counted));
      guest_found = guest_found || named;
    }
  }
  if (!guest_found) {
    throw InputError(fmt::format("this program was built without {}; use ./run race --with NAME",
                                 quote(*options.with)));
  }
  return lineup;
}

void race(const Options& options, GameSaver& saver) {
  const Lineup lineup = choose_lineup(options);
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
