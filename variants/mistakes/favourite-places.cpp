// A snake whose food has favourite places.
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
    body_.pop_back();
    grow_to(next);
  }

  void grow_to(Cell next) override {
    body_.insert(body_.begin(), next);
    map_[next] = Tile::empty;
  }

  // One draw a food, so no try is wasted.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    for (std::size_t i = 0; i < out.size(); ++i) {
      std::size_t index = rng.below(arena().cell_count());
      while (at(arena().cell(index)) != Tile::empty ||
             std::count(out.data(), out.data() + i, arena().cell(index)) > 0) {
        index = (index + 1) % arena().cell_count();
      }
      out[i] = arena().cell(index);
    }
  }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
