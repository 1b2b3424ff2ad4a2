// A ring buffer that plays perfectly. Check it with --exercise growing-ring, and read its costs.
// Find the bug. docs/find-the-bug.md says how.

#include <algorithm>

#include "core/variant.hpp"

namespace snake {
namespace {

class RingSnake final : public Snake {
 public:
  RingSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), grid_(arena.tiles()), ring_(arena.open_count()) {
    for (std::size_t i = body.size(); i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  Tile at(Cell cell) const override { return grid_[cell]; }
  Cell tail() const override { return ring_[tail_]; }
  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (std::size_t i = length_; i > 0; --i) {
      cells.push_back(ring_[(tail_ + i - 1) % ring_.size()]);
    }
    return cells;
  }

  void move_to(Cell next) override {
    grid_[ring_[tail_]] = Tile::empty;
    std::rotate(ring_.data(), ring_.data() + 1, ring_.data() + length_);
    --length_;
    grow_to(next);
  }

  void grow_to(Cell next) override {
    ring_[(tail_ + length_) % ring_.size()] = next;
    ++length_;
    grid_[next] = Tile::body;
  }

 private:
  Grid<Tile> grid_;
  std::vector<Cell> ring_;
  std::size_t tail_ = 0;
  std::size_t length_ = 0;
};

SNAKE_REGISTER(RingSnake);

}  // namespace
}  // namespace snake
