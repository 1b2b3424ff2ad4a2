// The array's twin: the same shift and scan, by std::vector and std::find.
#include "baseline.hpp"

namespace snake {
namespace {

class VectorSnake final : public Baseline<std::vector<Cell>> {
 public:
  VectorSnake(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, {body.begin(), body.end()}) {}

  Tile at(Cell cell) const override { return search(cell); }
  Cell tail() const override { return body_.back(); }

  void move_to(Cell next) override {
    body_.pop_back();
    grow_to(next);
  }

  void grow_to(Cell next) override {
    body_.insert(body_.begin(), next);
    tiles_[next] = Tile::empty;
  }
};

SNAKE_REGISTER(VectorSnake);

}  // namespace
}  // namespace snake
