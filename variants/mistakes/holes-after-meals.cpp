// A snake that now and then wipes something off the board after a meal.
// Find the bug. docs/find-the-bug.md says how.

#include <deque>
#include <optional>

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
    old_tail_ = body_.back();
    body_.pop_back();
    grow_to(next);
  }

  void grow_to(Cell next) override {
    if (old_tail_) {
      grid_[*old_tail_] = Tile::empty;
    }
    grid_[next] = Tile::body;
    body_.push_front(next);
  }

 private:
  Grid<Tile> grid_;
  std::deque<Cell> body_;
  std::optional<Cell> old_tail_;
};

SNAKE_REGISTER(GridSnake);

}  // namespace
}  // namespace snake
