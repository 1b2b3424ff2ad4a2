// deque-grid with an index of the empty cells. Food is O(1), and every move pays for the upkeep.
#include "core/batch.hpp"
#include "deque_grid.hpp"

namespace snake {
namespace {

class DequeIndexSnake final : public DequeGrid {
 public:
  DequeIndexSnake(const Arena& arena, std::span<const Cell> body)
      : DequeGrid(arena, body), place_(arena.width(), arena.height()) {
    empty_.reserve(arena.open_count());
    for (int y = 0; y < arena.height(); ++y) {
      for (int x = 0; x < arena.width(); ++x) {
        if (tiles_[{x, y}] == Tile::empty) {
          list({x, y});
        }
      }
    }
  }

  void move_to(Cell target) override {
    const Cell freed = body_.back();
    if (freed != target) {
      list(freed);
      unlist(target);
    }
    DequeGrid::move_to(target);
  }

  void grow_to(Cell target) override {
    unlist(target);
    DequeGrid::grow_to(target);
  }

  void put_food(Cell cell) override {
    unlist(cell);
    DequeGrid::put_food(cell);
  }

  void choose_food(std::span<Cell> out, Rng& rng) const override {
    Batch batch(out, arena());
    while (!batch.full()) {
      const Cell cell = empty_[rng.below(empty_.size())];
      if (!batch.has(cell)) {
        batch.add(cell);
      }
    }
  }

 private:
  void list(Cell cell) {
    place_[cell] = static_cast<std::uint32_t>(empty_.size());
    empty_.push_back(cell);
  }

  // The last entry fills the gap. A cell with food on it has left the index already.
  void unlist(Cell cell) {
    if (tiles_[cell] == Tile::empty) {
      const Cell last = empty_.back();
      empty_[place_[cell]] = last;
      place_[last] = place_[cell];
      empty_.pop_back();
    }
  }

  std::vector<Cell> empty_;    // in no order
  Grid<std::uint32_t> place_;  // where each empty cell is in empty_
};

SNAKE_REGISTER(DequeIndexSnake);

}  // namespace
}  // namespace snake
