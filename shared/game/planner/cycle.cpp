#include "game/planner/cycle.hpp"

namespace snake {

Cycle::Cycle(const Streets& streets)
    : streets_(streets),
      gates_(streets.arena().width() + 1, streets.arena().height() + 1, Choice::undecided),
      linked_(gates_.values().size()) {
  for (int y = 0; y < streets.arena().height(); ++y) {
    for (int x = 0; x < streets.arena().width(); ++x) {
      const Cell cell{x, y};
      if (streets.is_open(cell) && !streets.is_open(neighbour(cell, streets.cross(cell)))) {
        gates_[streets.gate(cell)] = Choice::turn;
        link(streets.gate(cell), streets.turn(cell));
      }
    }
  }
}

// A move links the point before its gate to the point after it: two blocks if it crosses, and two
// corners if it turns. Returns false if that link would close a loop.
bool Cycle::link(Point gate, Direction direction) {
  const Point before = neighbour(gate, opposite(direction));
  const Point after = neighbour(gate, direction);
  return linked_.unite(gates_.index(before), gates_.index(after));
}

void Cycle::wish(Cell cell, Direction direction) {
  const Point gate = streets_.gate(cell);
  if (gates_[gate] != Choice::undecided) {
    return;
  }
  const Direction turn = streets_.turn(cell);
  const Direction cross = streets_.cross(cell);
  if (direction != turn && direction != cross) {
    return;  // it goes the wrong way down a street
  }
  // If one link would close a loop, the other cannot: that loop would lie between its two ends.
  if (!link(gate, direction)) {
    direction = direction == turn ? cross : turn;
    link(gate, direction);
  }
  gates_[gate] = direction == turn ? Choice::turn : Choice::cross;
}

void Cycle::finish() {
  for (int y = 0; y < streets_.arena().height(); ++y) {
    for (int x = 0; x < streets_.arena().width(); ++x) {
      if (streets_.is_open({x, y})) {
        wish({x, y}, streets_.turn({x, y}));
      }
    }
  }
}

}  // namespace snake
