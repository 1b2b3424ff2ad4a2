// A snake that cannot lose, except to a wall.
// Find the bug. docs/find-the-bug.md says how.

#include "core/variant.hpp"

namespace snake {
namespace {

class VectorSnake final : public Snake {
 public:
  VectorSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {}

  Tile at(Cell cell) const override { return map_[cell]; }
  Cell tail() const override { return body_.back(); }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return body_; }

  void move_to(Cell next) override {
    body_.pop_back();
    grow_to(next);
  }

  void grow_to(Cell next) override {
    body_.insert(body_.begin(), next);
    map_[next] = Tile::empty;
  }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
