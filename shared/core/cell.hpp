#pragma once

#include <bit>
#include <cstdint>

namespace snake {

// A place on the board. (0,0) is the top left and y grows downwards.
struct Cell {
  int x;
  int y;
};

// Equal if both x and y are. Comparing them as one 64-bit number halves the tests in a scan of the
// body. A free function, so that either side may be a Tracked<Cell>.
constexpr bool operator==(Cell a, Cell b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

// What a cell holds.
enum class Tile : std::uint8_t { empty, wall, food, body };

}  // namespace snake
