// The ring buffer without its grid. Like the array, it has a map of walls and food, searches its
// body, and retries for food.
//
// Invariants
//   The body runs from slot tail_ up to slot head_, wrapping after the last slot.
//   The map holds walls and food, never the body.

#include <algorithm>

#include "choices.hpp"

namespace snake {
namespace {

class RingScanSnake final : public Snake {
 private:
  Grid<Tracked<Tile>> map_;          // where the walls and the food are
  std::vector<Tracked<Cell>> ring_;  // a slot for every open cell
  std::size_t head_;                 // the slot of the head
  std::size_t tail_ = 0;             // the slot of the tail

  std::size_t after(std::size_t slot) const { return slot + 1 == ring_.size() ? 0 : slot + 1; }

  // Looks in the slots from `first` up to `last`.
  bool holds(Cell cell, std::size_t first, std::size_t last) const {
    for (std::size_t slot = first; slot <= last; ++slot) {
      if (ring_[slot] == cell) {
        return true;
      }
    }
    return false;
  }

  // The slots of the body, head first.
  std::vector<std::size_t> slots() const {
    std::vector<std::size_t> used{head_};
    while (used.back() != tail_) {
      used.push_back((used.back() == 0 ? ring_.size() : used.back()) - 1);
    }
    return used;
  }

 public:
  RingScanSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), ring_(arena.open_count()), head_(body.size() - 1) {
    std::copy(body.rbegin(), body.rend(), ring_.begin());
  }

  // A body that wraps lies in two stretches of slots.
  // O(length): an empty cell is compared with every segment.
  Tile at(Cell cell) const override {
    const Tile tile = map_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    if (tail_ <= head_) {
      return holds(cell, tail_, head_) ? Tile::body : Tile::empty;
    }
    const bool found = holds(cell, tail_, ring_.size() - 1) || holds(cell, 0, head_);
    return found ? Tile::body : Tile::empty;
  }

  // O(1): its slot is known.
  Cell tail() const override { return ring_[tail_]; }

  // O(1): the segments in between stay in their slots.
  void move_to(Cell target) override {
    tail_ = after(tail_);
    grow_to(target);
  }

  // O(1): the head takes the next slot.
  void grow_to(Cell target) override {
    head_ = after(head_);
    ring_[head_] = target;
    map_[target] = Tile::empty;  // eat any food there
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const std::size_t slot : slots()) {
      cells.push_back(ring_[slot]);
    }
    return cells;
  }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::ring, .capacity = ring_.size(), .slots_name = "ring_"};
    for (const std::size_t slot : slots()) {
      picture.add_slot(slot, ring_[slot]);
    }
    picture.add_index("head_", head_);
    picture.add_index("tail_", tail_);
    picture.add_grid(map_, "map_");
    return picture;
  }
};

const Combined<RingScanSnake> scan("ring-scan");
SNAKE_WITH_OTHER_FOODS("ring", scan, RingScanSnake);

}  // namespace
}  // namespace snake
