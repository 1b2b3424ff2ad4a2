// Two ways to remove the cell in one slot of an array.
#pragma once

#include <cstddef>
#include <vector>

#include "core/cell.hpp"
#include "core/tracked.hpp"

namespace snake::removing {

using Cells = std::vector<Tracked<Cell>>;

// Keeps the order. O(size): every later cell moves.
inline void remove_by_shifting(Cells& cells, std::size_t slot) {
  for (std::size_t i = slot; i + 1 < cells.size(); ++i) {
    cells[i] = cells[i + 1];
  }
  cells.pop_back();
}

// Gives up the order. O(1): the last cell fills the gap.
inline void remove_by_swapping(Cells& cells, std::size_t slot) {
  cells[slot] = cells.back();
  cells.pop_back();
}

}  // namespace snake::removing
