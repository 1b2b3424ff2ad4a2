#pragma once

#include <deque>

#include "baseline.hpp"

namespace snake {

// A std::deque of cells, with the body marked in the map.
class DequeGrid : public Baseline<std::deque<Cell>> {
 public:
  DequeGrid(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, {body.begin(), body.end()}) {
    for (const Cell cell : body) {
      tiles_[cell] = Tile::body;
    }
  }

  Tile at(Cell cell) const override { return tiles_[cell]; }
  Cell tail() const override { return body_.back(); }

  void move_to(Cell target) override {
    tiles_[body_.back()] = Tile::empty;
    body_.pop_back();
    DequeGrid::grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    tiles_[target] = Tile::body;
  }
};

}  // namespace snake
