#pragma once

#include <cstdint>

namespace snake {

// A place on the board. (0,0) is the top left and y grows downwards.
struct Cell {
  int x;
  int y;
};

// A free function, so that either side may be a Tracked<Cell>.
constexpr bool operator==(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }

// What a cell holds.
enum class Tile : std::uint8_t { empty, wall, food, body };

}  // namespace snake
