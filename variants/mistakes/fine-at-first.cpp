// A ring buffer that is fine at first, and falls apart later.
// Find the bug. docs/find-the-bug.md says how.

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
    tail_ = (tail_ + 1) % ring_.size();
    --length_;
    grow_to(next);
  }

  void grow_to(Cell next) override {
    const std::size_t slot = tail_ + length_;
    ring_[slot < ring_.size() ? slot : 0] = next;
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
