// A model answer to the homework "growing-ring": a ring that doubles when it is full.
//
//   full       | c | d | a | b |                   a is the tail
//   doubled    | a | b | c | d |   |   |   |   |   unrolled, so the free slots follow the head
//
// Growing to n segments copies 1 + 2 + 4 + ... < 2n cells in all, which is O(1) a growth.

#include "core/variant.hpp"

namespace snake {
namespace {

class DoublingSnake final : public Snake {
 public:
  DoublingSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), grid_(arena.tiles()), ring_(1) {
    for (std::size_t i = body.size(); i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  Tile at(Cell cell) const override { return grid_[cell]; }

  Cell tail() const override { return ring_[tail_]; }

  // The tail leaves first, so a move never finds the ring full.
  void move_to(Cell target) override {
    grid_[ring_[tail_]] = Tile::empty;
    tail_ = slot(1);
    --length_;
    grow_to(target);
  }

  void grow_to(Cell target) override {
    if (length_ == ring_.size()) {
      double_the_ring();
    }
    ring_[slot(length_)] = target;
    ++length_;
    grid_[target] = Tile::body;
  }

  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells(length_);
    for (std::size_t i = 0; i < length_; ++i) {
      cells[length_ - 1 - i] = ring_[slot(i)];
    }
    return cells;
  }

 private:
  // The slot that is `i` places after the tail. The size is a power of two, so a mask wraps it.
  std::size_t slot(std::size_t i) const { return (tail_ + i) & (ring_.size() - 1); }

  void double_the_ring() {
    std::vector<Cell> larger(2 * ring_.size());
    for (std::size_t i = 0; i < length_; ++i) {
      larger[i] = ring_[slot(i)];
    }
    ring_.swap(larger);
    tail_ = 0;
  }

  Grid<Tile> grid_;
  std::vector<Cell> ring_;
  std::size_t tail_ = 0;
  std::size_t length_ = 0;
};

SNAKE_REGISTER(DoublingSnake);

}  // namespace
}  // namespace snake
