// Snake on a ring buffer, with a grid that knows what every cell holds.
//
//   slot     0     1     2     3     4           grid_
//         +-----+-----+-----+-----+-----+        . . . . . #
//   ring_ | 4,1 |     |     | 2,1 | 3,1 |        . . o o o *
//         +-----+-----+-----+-----+-----+        . . . . . .
//          head_             tail_  ---> and round to slot 0
//
// Invariants
//   The body runs from slot tail_ up to slot head_, wrapping after the last slot.
//   The grid says body for exactly the cells in those slots.
//
// Costs, for a snake of any length
//   move, grow, tail   O(1)       two indices advance and no segment is copied
//   at                 O(1)       one look-up in the grid
//   food               O(board)   the empty cells are listed, however many there are

#include <algorithm>
#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

class RingSnake final : public Snake {
 private:
  Grid<Tracked<Tile>> grid_;         // what every cell holds, the body included
  std::size_t capacity_;             // how many slots the ring has
  std::vector<Tracked<Cell>> ring_;  // the slots; each one holds the cell of one segment
  std::size_t head_;                 // the slot of the head
  std::size_t tail_ = 0;             // the slot of the tail

  // Slot 0 comes after the last slot. This is the same as
  // (slot + 1) % capacity_, without a slow division.
  std::size_t after(std::size_t slot) const {
    if (slot + 1 == capacity_) {
      return 0;
    }
    return slot + 1;
  }

  // The slot of the segment that is `i` places behind the head.
  std::size_t slot_of(std::size_t i) const { return (head_ + capacity_ - i) % capacity_; }

  // How many slots are in use.
  std::size_t length() const { return (head_ + capacity_ - tail_) % capacity_ + 1; }

 public:
  // There is a slot for every open cell, so the snake always fits.
  RingSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena),
        grid_(arena.tiles()),
        capacity_(arena.open_count()),
        ring_(capacity_),
        head_(body.size() - 1) {
    for (std::size_t i = 0; i < body.size(); ++i) {
      ring_[head_ - i] = body[i];
      grid_[body[i]] = Tile::body;
    }
  }

  // O(1): the grid has the answer, so the body is never searched.
  Tile at(Cell cell) const override { return grid_[cell]; }

  // O(1): its slot is known.
  Cell tail() const override { return ring_[tail_]; }

  // The tail leaves first: the head may be entering its cell.
  // O(1): the segments in between stay in their slots.
  void move_to(Cell target) override {
    const Cell old_tail = ring_[tail_];
    grid_[old_tail] = Tile::empty;
    tail_ = after(tail_);
    grow_to(target);
  }

  // The head takes the next slot.
  // O(1): one slot and one tile are written.
  void grow_to(Cell target) override {
    head_ = after(head_);
    ring_[head_] = target;
    grid_[target] = Tile::body;  // replaces any food there
  }

  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  // Lists the empty cells, then picks one for each food. The picks
  // are the first rounds of a Fisher-Yates shuffle.
  // O(board): no try is ever wasted, but every tile is read.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    std::vector<Cell> empty;
    empty.reserve(capacity_ - length());
    for (int y = 0; y < grid_.height(); ++y) {
      for (int x = 0; x < grid_.width(); ++x) {
        const Cell cell{x, y};
        if (grid_[cell] == Tile::empty) {
          empty.push_back(cell);
        }
      }
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
      const std::size_t pick = i + rng.below(empty.size() - i);
      std::swap(empty[i], empty[pick]);
      out[i] = empty[i];
    }
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells(length());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = ring_[slot_of(i)];
    }
    return cells;
  }

  // ---- You may stop reading here. The rest is for the tests and the memory view. ----

  std::string check() const override {
    if (head_ >= capacity_ || tail_ >= capacity_) {
      return "an index is outside the ring";
    }
    for (const Cell cell : segments()) {
      if (grid_[cell] != Tile::body) {
        return "a segment is not marked in the grid";
      }
    }
    const auto marked = std::count(grid_.values().begin(), grid_.values().end(), Tile::body);
    if (static_cast<std::size_t>(marked) != length()) {
      return "the grid marks a cell that is not a segment";
    }
    return "";
  }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::ring, .capacity = capacity_};
    for (std::size_t i = 0; i < length(); ++i) {
      picture.add_slot(slot_of(i), ring_[slot_of(i)]);
    }
    picture.slots_name = "ring_";
    picture.add_index("head_", head_);
    picture.add_index("tail_", tail_);
    picture.add_grid(grid_, "grid_");
    return picture;
  }
};

SNAKE_REGISTER(RingSnake);

}  // namespace
}  // namespace snake
