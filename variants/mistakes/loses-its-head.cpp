// A snake whose head vanishes in a very tight circle.
// Find the bug. docs/find-the-bug.md says how.

#include <deque>

#include "core/variant.hpp"

namespace snake {
namespace {

class GridSnake final : public Snake {
 public:
  GridSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), grid_(arena.tiles()), body_(body.begin(), body.end()) {
    for (const Cell cell : body) {
      grid_[cell] = Tile::body;
    }
  }

  Tile at(Cell cell) const override { return grid_[cell]; }
  Cell tail() const override { return body_.back(); }
  void put_food(Cell cell) override { grid_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return {body_.begin(), body_.end()}; }

  void move_to(Cell next) override {
    grow_to(next);
    grid_[body_.back()] = Tile::empty;
    body_.pop_back();
  }

  void grow_to(Cell next) override {
    grid_[next] = Tile::body;
    body_.push_front(next);
  }

 private:
  Grid<Tile> grid_;
  std::deque<Cell> body_;
};

SNAKE_REGISTER(GridSnake);

}  // namespace
}  // namespace snake
