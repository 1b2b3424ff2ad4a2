// The model answer to free-cells. An array holds the empty cells, and a grid gives the slot of
// each.
//
// Invariants
//   empty_ holds every cell that map_ calls empty, once, in no order.
//   empty_[slot_[cell]] == cell for each of these cells.
//
// Costs
//   at, move, grow   O(1)
//   food             O(1) per food, however full the board is

#include <deque>
#include <utility>
#include <vector>

#include "core/variant.hpp"

namespace snake {
namespace {

class FreeCellsSnake final : public Snake {
  Grid<Tile> map_;         // the body included
  std::deque<Cell> body_;  // head first

  // choose_food() changes their order. No caller can see that order, so it is still const.
  mutable std::vector<Cell> empty_;
  mutable Grid<std::size_t> slot_;

  void swap_slots(std::size_t a, std::size_t b) const {
    std::swap(empty_[a], empty_[b]);
    slot_[empty_[a]] = a;
    slot_[empty_[b]] = b;
  }

  void release(Cell cell) {
    map_[cell] = Tile::empty;
    slot_[cell] = empty_.size();
    empty_.push_back(cell);
  }

  // A cell with food on it has left the array already.
  void occupy(Cell cell, Tile tile) {
    if (map_[cell] == Tile::empty) {
      swap_slots(slot_[cell], empty_.size() - 1);
      empty_.pop_back();
    }
    map_[cell] = tile;
  }

 public:
  FreeCellsSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena),
        map_(arena.tiles()),
        body_(body.begin(), body.end()),
        slot_(arena.width(), arena.height()) {
    for (const Cell cell : body) {
      map_[cell] = Tile::body;
    }
    empty_.reserve(arena.open_count());
    for (std::size_t i = 0; i < arena.cell_count(); ++i) {
      if (const Cell cell = arena.cell(i); map_[cell] == Tile::empty) {
        release(cell);
      }
    }
  }

  Tile at(Cell cell) const override { return map_[cell]; }

  Cell tail() const override { return body_.back(); }

  // The tail leaves first: the head may be entering its cell.
  void move_to(Cell target) override {
    release(body_.back());
    body_.pop_back();
    grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    occupy(target, Tile::body);
  }

  void put_food(Cell cell) override { occupy(cell, Tile::food); }

  // Each pick is swapped to the front, out of reach of the later draws.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    for (std::size_t i = 0; i < out.size(); ++i) {
      swap_slots(i, i + rng.below(empty_.size() - i));
      out[i] = empty_[i];
    }
  }

  std::vector<Cell> segments() const override { return {body_.begin(), body_.end()}; }
};

SNAKE_REGISTER(FreeCellsSnake);

}  // namespace
}  // namespace snake
