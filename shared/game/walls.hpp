#pragma once

#include <cstddef>
#include <vector>

#include "core/arena.hpp"

namespace snake {

// In reading order.
inline std::vector<Cell> walls_of(const Arena& arena) {
  std::vector<Cell> walls;
  for (std::size_t i = 0; i < arena.cell_count(); ++i) {
    if (arena.is_wall(arena.cell(i))) {
      walls.push_back(arena.cell(i));
    }
  }
  return walls;
}

}  // namespace snake
