// Lets ./run trace step through a function that is no snake.
//
// End the file with SNAKE_DEMO(function); and run: ./run trace FILE.cpp --move 0
#pragma once

#include <algorithm>

#include "core/variant.hpp"

namespace snake {

// A trace follows only the calls to a snake. This one runs the demo when it is made, which is
// move 0. Its own lines are not in the demo's folder, so the trace does not show them.
template <void (*kDemo)()>
class DemoSnake final : public Snake {
 public:
  DemoSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), cells_(body.begin(), body.end()) {
    kDemo();
  }

  Tile at(Cell cell) const override {
    return std::find(cells_.begin(), cells_.end(), cell) == cells_.end() ? map_[cell] : Tile::body;
  }
  Cell tail() const override { return cells_.back(); }
  void move_to(Cell target) override {
    cells_.pop_back();
    grow_to(target);
  }
  void grow_to(Cell target) override {
    cells_.insert(cells_.begin(), target);
    map_[target] = Tile::empty;
  }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return cells_; }

 private:
  Grid<Tile> map_;
  std::vector<Cell> cells_;
};

}  // namespace snake

#define SNAKE_DEMO(function) \
  const ::snake::Registration<::snake::DemoSnake<function>, SNAKE_BUILD> kRegistration(SNAKE_NAME)
