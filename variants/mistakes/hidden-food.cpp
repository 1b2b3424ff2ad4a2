// A snake whose food is sometimes nowhere to be seen.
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

  void choose_food(std::span<Cell> out, Rng& rng) const override {
    std::size_t found = 0;
    while (found < out.size()) {
      const Cell cell = arena().cell(rng.below(arena().cell_count()));
      if (map_[cell] == Tile::empty && std::count(out.data(), out.data() + found, cell) == 0) {
        out[found++] = cell;
      }
    }
  }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
