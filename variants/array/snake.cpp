// Snake on an array of structs, with a 2D map of walls and food.
//
//   slot      0     1     2     3     4
//          +-----+-----+-----+-----+-----+
//   cells_ | 4,1 | 3,1 | 2,1 |     |     |     length_ = 3
//          +-----+-----+-----+-----+-----+
//           head        tail
//
// Invariants
//   The head is in slot 0 and the tail in slot length_ - 1.
//   The map holds walls and food, never the body.
//
// Costs, for a snake of n segments
//   move, grow   O(n)   every segment shifts by one slot
//   at           O(n)   the slots are scanned
//   tail         O(1)
//   food         random cells are tried until one is empty, at one scan a try

#include <algorithm>

#include "core/variant.hpp"

namespace snake {
namespace {

class ArraySnake final : public Snake {
 public:
  // There is a slot for every open cell, so the array never has to grow.
  ArraySnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), cells_(arena.open_count()), length_(body.size()) {
    std::copy(body.begin(), body.end(), cells_.begin());
  }

  // The map knows walls and food. Only a scan can find the body.
  // O(length): std::find compares an empty cell with every segment in turn.
  Tile at(Cell cell) const override {
    const Tile tile = map_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    const bool found = std::find(begin(), end(), cell) != end();
    return found ? Tile::body : Tile::empty;
  }

  // O(1): the length says where the tail is.
  Cell tail() const override { return cells_[length_ - 1]; }

  // Each slot takes the cell of the slot before it. Starting at the
  // tail means that no cell is overwritten before it has been copied.
  // O(length): every slot is rewritten.
  void move_to(Cell next) override {
    for (std::size_t i = length_ - 1; i > 0; --i) {
      cells_[i] = cells_[i - 1];
    }
    cells_[0] = next;
    map_[next] = Tile::empty;  // any food there is eaten
  }

  // The same shift over one more slot, so the old tail is kept.
  void grow_to(Cell next) override {
    ++length_;
    move_to(next);
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override { return {begin(), end()}; }

  std::string check() const override {
    if (length_ == 0 || length_ > cells_.size()) {
      return "the length does not fit the array";
    }
    for (std::size_t i = 0; i < length_; ++i) {
      if (map_[cells_[i]] != Tile::empty) {
        return "the map is not empty under the body";
      }
    }
    return "";
  }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::array, .capacity = cells_.size()};
    for (std::size_t i = 0; i < length_; ++i) {
      picture.add_slot(i, cells_[i]);
    }
    picture.add_grid(map_);
    return picture;
  }

 private:
  // The slots in use, as the standard algorithms want them: the first, and one past the last.
  const Tracked<Cell>* begin() const { return cells_.data(); }
  const Tracked<Cell>* end() const { return cells_.data() + length_; }

  Grid<Tracked<Tile>> map_;
  std::vector<Tracked<Cell>> cells_;
  std::size_t length_;
};

SNAKE_REGISTER(ArraySnake);

}  // namespace
}  // namespace snake
