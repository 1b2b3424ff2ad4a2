// The ring, but with no more slots than it needs. When it is full, it is copied into a ring of
// twice the size. That one call is O(length), and the mean of all calls is still O(1): "amortised".
#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

class DoublingRingSnake final : public Snake {
 public:
  DoublingRingSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena),
        grid_(arena.tiles()),
        ring_(body.rbegin(), body.rend()),
        length_(body.size()) {
    for (const Cell cell : body) {
      grid_[cell] = Tile::body;
    }
  }

  Tile at(Cell cell) const override { return grid_[cell]; }
  Cell tail() const override { return ring_[tail_]; }
  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  void move_to(Cell target) override {
    grid_[tail()] = Tile::empty;
    tail_ = slot_of(1);
    --length_;
    grow_to(target);
  }

  void grow_to(Cell target) override {
    if (length_ == ring_.size()) {
      double_the_ring();
    }
    ring_[slot_of(length_)] = target;
    ++length_;
    grid_[target] = Tile::body;
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (std::size_t i = length_; i > 0; --i) {
      cells.push_back(ring_[slot_of(i - 1)]);
    }
    return cells;
  }

 private:
  // The slot that is `i` places after the tail's.
  std::size_t slot_of(std::size_t i) const {
    return tail_ + i < ring_.size() ? tail_ + i : tail_ + i - ring_.size();
  }

  void double_the_ring() {
    std::vector<Tracked<Cell>> larger(2 * ring_.size());
    for (std::size_t i = 0; i < length_; ++i) {
      larger[i] = ring_[slot_of(i)];
    }
    ring_ = std::move(larger);
    tail_ = 0;
  }

  Grid<Tracked<Tile>> grid_;
  std::vector<Tracked<Cell>> ring_;
  std::size_t tail_ = 0;
  std::size_t length_;
};

SNAKE_REGISTER(DoublingRingSnake);

}  // namespace
}  // namespace snake
