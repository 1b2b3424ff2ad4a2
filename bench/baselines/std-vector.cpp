// The array's twin: the same shift and scan, on a std::vector.
#include "baseline.hpp"

namespace snake {
namespace {

class VectorSnake final : public Baseline<std::vector<Cell>> {
 public:
  VectorSnake(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, {body.begin(), body.end()}) {}

  // The array's own loop. Some libraries unroll std::find by hand, which would be another test.
  Tile at(Cell cell) const override {
    const Tile tile = tiles_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    for (const Cell segment : body_) {
      if (segment == cell) {
        return Tile::body;
      }
    }
    return Tile::empty;
  }

  Cell tail() const override { return body_.back(); }

  void move_to(Cell target) override {
    body_.pop_back();
    grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.insert(body_.begin(), target);
    tiles_[target] = Tile::empty;
  }
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
