#include "game/traps.hpp"

#include <vector>

namespace snake {
namespace {

// Calls `visit` with each cell beside this one that is not a wall.
template <typename Visit>
void for_each_beside(const Setup& setup, Cell cell, Visit visit) {
  for (const Direction direction : kDirections) {
    const std::optional<Cell> next = setup.cell_beside(cell, direction);
    if (next && !setup.arena.is_wall(*next)) {
      visit(*next);
    }
  }
}

// Marks every open cell, and then clears those that a flood from the head reaches.
void mark_sealed(const Setup& setup, Grid<Trap>& traps) {
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    const Cell cell = setup.arena.cell(i);
    traps[cell] = setup.arena.is_wall(cell) ? Trap::none : Trap::sealed;
  }
  std::vector<Cell> reached{setup.body.front()};
  traps[reached.front()] = Trap::none;
  while (!reached.empty()) {
    const Cell cell = reached.back();
    reached.pop_back();
    for_each_beside(setup, cell, [&](Cell next) {
      if (traps[next] == Trap::sealed) {
        traps[next] = Trap::none;
        reached.push_back(next);
      }
    });
  }
}

// A cell with at most one way out is a dead end. The cell before it may then be one too.
void mark_dead_ends(const Setup& setup, Grid<Trap>& traps) {
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    Cell cell = setup.arena.cell(i);
    while (!setup.arena.is_wall(cell) && traps[cell] == Trap::none) {
      int ways_out = 0;
      Cell way_out = cell;
      for_each_beside(setup, cell, [&](Cell next) {
        if (traps[next] == Trap::none) {
          ++ways_out;
          way_out = next;
        }
      });
      if (ways_out > 1) {
        break;
      }
      traps[cell] = Trap::dead_end;
      cell = way_out;
    }
  }
}

}  // namespace

Grid<Trap> find_traps(const Setup& setup) {
  Grid<Trap> traps(setup.arena.width(), setup.arena.height(), Trap::none);
  if (setup.arena.open_count() == setup.arena.cell_count()) {
    return traps;
  }
  mark_sealed(setup, traps);
  // A snake that stays one cell long can always reverse.
  if (setup.body.size() > 1 || setup.pending_growth > 0 || setup.rules.growth > 0) {
    mark_dead_ends(setup, traps);
  }
  return traps;
}

}  // namespace snake
