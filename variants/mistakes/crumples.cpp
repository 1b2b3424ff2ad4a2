// A snake that crumples up as soon as it moves.
// Find the bug. docs/find-the-bug.md says how.

#include <algorithm>

#include "core/variant.hpp"

namespace snake {
namespace {

class VectorSnake final : public Snake {
 public:
  VectorSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {}

  Tile at(Cell cell) const override {
    return std::count(body_.begin(), body_.end(), cell) > 0 ? Tile::body : map_[cell];
  }
  Cell tail() const override { return body_.back(); }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return body_; }

  void move_to(Cell next) override {
    for (std::size_t i = 1; i < body_.size(); ++i) {
      body_[i] = body_[i - 1];
    }
    body_[0] = next;
    map_[next] = Tile::empty;
  }

  void grow_to(Cell next) override {
    body_.push_back(body_.back());
    move_to(next);
  }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
