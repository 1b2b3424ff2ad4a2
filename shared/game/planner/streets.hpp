// One-way streets: every row and every column may be travelled in one direction only.
//
//         v   ^   v   ^
//       +-------+-------+       The board is cut into blocks of 2x2 cells. A cell has two exits:
//     < | .   . | b   . |       it can `turn`, and stay in its block, or `cross` into the next.
//       |   A   G   B   |
//     > | .   a | .   . |       The cells a and b lead to the same two cells. If one crosses, so
//       +-------+-------+       must the other. So one choice decides both: the gate G.
//
// A Point is a place where four cells meet: the middle of a block (A, B), a gate (G) or a block's
// corner (+). Point x,y is at the top left of cell x,y.
#pragma once

#include "game/direction.hpp"

namespace snake {

using Point = Cell;

class Streets {
 public:
  // `block` is the top left cell of any block. Reversed streets run against the arrows above.
  Streets(const Arena& arena, Cell block, bool reversed)
      : arena_(&arena), block_(block), reversed_(reversed) {}

  const Arena& arena() const { return *arena_; }
  bool is_open(Cell cell) const { return arena_->contains(cell) && !arena_->is_wall(cell); }

  Direction turn(Cell cell) const { return row_turns(cell) ? along_row(cell) : along_column(cell); }
  Direction cross(Cell cell) const {
    return row_turns(cell) ? along_column(cell) : along_row(cell);
  }

  // The gate that decides the cell's exit.
  Point gate(Cell cell) const {
    const Point middle{cell.x + (is_right(cell) ? 0 : 1), cell.y + (is_lower(cell) ? 0 : 1)};
    return neighbour(middle, cross(cell));
  }

 private:
  // Where the cell lies in its block.
  bool is_right(Cell cell) const { return (cell.x - block_.x) % 2 != 0; }
  bool is_lower(Cell cell) const { return (cell.y - block_.y) % 2 != 0; }

  Direction along_row(Cell cell) const {
    return is_lower(cell) != reversed_ ? Direction::right : Direction::left;
  }
  Direction along_column(Cell cell) const {
    return is_right(cell) != reversed_ ? Direction::up : Direction::down;
  }

  // Whether going along the row keeps the snake in the cell's block.
  bool row_turns(Cell cell) const {
    return (along_row(cell) == Direction::right) != is_right(cell);
  }

  const Arena* arena_;
  Cell block_;
  bool reversed_;
};

}  // namespace snake
