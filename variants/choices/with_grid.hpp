// Gives any variant a grid that knows what every cell holds, so that its body is never searched.
//
// The variant inside does not know of the grid. So a move asks it for its tail, and it still
// writes to its own map. A variant that was written with a grid would save that work.
#pragma once

#include <algorithm>

#include "wrapper.hpp"

namespace snake {

template <typename Inner>
class WithGrid final : public Wrapper<Inner> {
 private:
  using Wrapper<Inner>::inner_;
  Grid<Tracked<Tile>> grid_;  // what every cell holds, the body included

 public:
  WithGrid(const Arena& arena, std::span<const Cell> body)
      : Wrapper<Inner>(arena, body), grid_(arena.tiles()) {
    for (const Cell cell : body) {
      grid_[cell] = Tile::body;
    }
  }

  // O(1): the grid has the answer, so the body is never searched.
  Tile at(Cell cell) const override { return grid_[cell]; }

  // The tail leaves first: the head may be entering its cell.
  void move_to(Cell target) override {
    grid_[inner_.tail()] = Tile::empty;
    inner_.move_to(target);
    grid_[target] = Tile::body;  // replaces any food there
  }

  void grow_to(Cell target) override {
    inner_.grow_to(target);
    grid_[target] = Tile::body;  // replaces any food there
  }

  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  std::string check() const override {
    if (std::string broken = inner_.check(); !broken.empty()) {
      return broken;
    }
    const std::vector<Cell> body = inner_.segments();
    for (const Cell cell : body) {
      if (grid_[cell] != Tile::body) {
        return "a segment is not marked in the grid";
      }
    }
    const auto marked = std::count(grid_.values().begin(), grid_.values().end(), Tile::body);
    return marked == std::ssize(body) ? "" : "the grid marks a cell that is not a segment";
  }

  Diagram diagram() const override {
    Diagram picture = inner_.diagram();
    picture.add_grid(grid_, "grid_");
    return picture;
  }
};

}  // namespace snake
