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
//   food         random cells are tried until one is empty, with one scan per try

#include "core/variant.hpp"

namespace snake {
namespace {

class ArraySnake final : public Snake {
 private:
  Grid<Tracked<Tile>> map_;           // where the walls and the food are
  std::vector<Tracked<Cell>> cells_;  // the slots; each one holds the cell of one segment
  std::size_t length_;                // how many slots are in use

 public:
  // There is a slot for every open cell, so the array never has to grow.
  ArraySnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), cells_(arena.open_count()), length_(body.size()) {
    for (std::size_t i = 0; i < length_; ++i) {
      cells_[i] = body[i];
    }
  }

  // The map knows walls and food. Only a scan can find the body.
  // O(length): an empty cell is compared with every segment.
  Tile at(Cell cell) const override {
    const Tile tile = map_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    for (std::size_t i = 0; i < length_; ++i) {
      if (cells_[i] == cell) {
        return Tile::body;
      }
    }
    return Tile::empty;
  }

  // O(1): the length says where the tail is.
  Cell tail() const override { return cells_[length_ - 1]; }

  // Each slot takes the cell of the slot before it. We start at
  // the tail, so no cell is overwritten before it is copied.
  // O(length): every slot is rewritten.
  void move_to(Cell target) override {
    for (std::size_t i = length_ - 1; i > 0; --i) {
      cells_[i] = cells_[i - 1];
    }
    cells_[0] = target;
    map_[target] = Tile::empty;  // eat any food there
  }

  // O(length): the same shift over one more slot keeps the tail.
  void grow_to(Cell target) override {
    ++length_;
    move_to(target);
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells(length_);
    for (std::size_t i = 0; i < length_; ++i) {
      cells[i] = cells_[i];
    }
    return cells;
  }

  // ---- You may stop reading here. The rest is for the tests and the memory view. ----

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
    picture.slots_name = "cells_";
    picture.add_grid(map_, "map_");
    return picture;
  }
};

SNAKE_REGISTER(ArraySnake);

}  // namespace
}  // namespace snake
