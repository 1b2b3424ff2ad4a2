#pragma once

#include <cstdint>

#include "game/setup.hpp"

namespace snake {

// Why food in a cell could never be eaten safely.
enum class Trap : std::uint8_t {
  none,
  sealed,    // walls cut the cell off from the snake
  dead_end,  // the snake could enter, but has no room to turn round
};

// O(n) for a board of n cells. A wall is Trap::none.
Grid<Trap> find_traps(const Setup& setup);

}  // namespace snake
