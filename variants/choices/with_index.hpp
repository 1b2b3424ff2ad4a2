// Gives any variant an index of the empty cells. Food then takes one try, however full the board
// is, but every move has to keep the index up to date.
//
// Invariants
//   The first count_ slots of empty_ hold the empty cells, in no order.
//   place_ gives the slot of each empty cell, and kNowhere for every other cell.
#pragma once

#include <cstdint>

#include "core/batch.hpp"
#include "wrapper.hpp"

namespace snake {

template <typename Inner>
class WithIndex final : public Wrapper<Inner> {
 private:
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  using Wrapper<Inner>::inner_;
  std::vector<Tracked<Cell>> empty_;
  std::size_t count_ = 0;
  Grid<Tracked<std::uint32_t>> place_;

  void list(Cell cell) {
    empty_[count_] = cell;
    place_[cell] = static_cast<std::uint32_t>(count_);
    ++count_;
  }

  // The last cell of the index fills the gap.
  void unlist(Cell cell) {
    const std::uint32_t slot = place_[cell];
    if (slot != kNowhere) {  // a cell with food has left already
      --count_;
      const Cell last = empty_[count_];
      empty_[slot] = last;
      place_[last] = slot;
      place_[cell] = kNowhere;
    }
  }

 public:
  WithIndex(const Arena& arena, std::span<const Cell> body)
      : Wrapper<Inner>(arena, body),
        empty_(arena.open_count()),
        place_(arena.width(), arena.height(), kNowhere) {
    for (std::size_t i = 0; i < arena.cell_count(); ++i) {
      if (!arena.is_wall(arena.cell(i))) {
        list(arena.cell(i));
      }
    }
    for (const Cell cell : body) {
      unlist(cell);
    }
  }

  // The tail's cell becomes empty, and the head's does not stay so.
  void move_to(Cell target) override {
    list(inner_.tail());
    unlist(target);
    inner_.move_to(target);
  }

  void grow_to(Cell target) override {
    unlist(target);
    inner_.grow_to(target);
  }

  void put_food(Cell cell) override {
    unlist(cell);
    inner_.put_food(cell);
  }

  // O(1) for one food: every cell of the index is empty.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    Batch batch(out, inner_.arena());
    while (!batch.full()) {
      const Cell cell = empty_[rng.below(count_)];
      if (!batch.has(cell)) {
        batch.add(cell);
      }
    }
  }

  std::string check() const override {
    for (std::size_t slot = 0; slot < count_; ++slot) {
      if (place_[empty_[slot]] != slot) {
        return "an empty cell is not in the slot that place_ gives";
      }
    }
    return inner_.check();
  }
};

}  // namespace snake
