// A closed path through every open cell, built one gate at a time.
//
// Crossing at a gate links the two blocks beside it. Turning links the two corners at its ends,
// like a fence. A loop of blocks would leave a second path inside it, and a loop of fences would
// shut some blocks out. With no loop of either kind, the exits form exactly one cycle. A union-find
// tells whether a link would close a loop: it does if its two ends are in one group already.
//
// Costs, for a board of n cells
//   wish, exit            nearly O(1)
//   constructor, finish   nearly O(n)
#pragma once

#include <cstdint>

#include "game/planner/streets.hpp"
#include "game/planner/union_find.hpp"

namespace snake {

class Cycle {
 public:
  // Decides only the gates that lead into a wall or off the board: they must turn.
  explicit Cycle(const Streets& streets);

  // Makes the cycle leave the cell in this direction, if the earlier wishes still allow that.
  void wish(Cell cell, Direction direction);

  // Decides all the other gates. Call it before exit().
  void finish();

  Direction exit(Cell cell) const {
    return gates_[streets_.gate(cell)] == Choice::cross ? streets_.cross(cell)
                                                        : streets_.turn(cell);
  }
  Cell after(Cell cell) const { return neighbour(cell, exit(cell)); }
  const Streets& streets() const { return streets_; }

 private:
  enum class Choice : std::uint8_t { undecided, turn, cross };

  bool link(Point gate, Direction direction);

  Streets streets_;
  Grid<Choice> gates_;  // by Point
  UnionFind linked_;    // the Points, numbered as in gates_
};

}  // namespace snake
