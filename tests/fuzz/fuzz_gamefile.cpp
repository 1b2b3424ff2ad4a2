// Any bytes are either refused in one printable line, or give a game that can be written and read.
#include <cstdlib>

#include "gamefile/text.hpp"
#include "tests/gamefile/same_game.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace snake;
  GameFile file;
  try {
    file = parse_game_file(std::string(data, data + size), "f");
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    if (!message.starts_with("f:") || message.starts_with("f:0") || printable(message) != message) {
      std::abort();
    }
    return 0;
  }
  const bool quick = file.setup.arena.cell_count() <= 10'000 && file.moves.size() <= 10'000;
  if (quick && !same_game(parse_game_file(format_game_file(file), "f"), file)) {
    std::abort();
  }
  return 0;
}
