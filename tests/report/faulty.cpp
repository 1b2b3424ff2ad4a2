// A student's variant at its worst, for the report's tests. It does not use Tracked, it prints,
// it waits once at length 16, as on a busy machine, and once it is long its move never ends and its
// collision check crashes.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

class FaultySnake final : public Snake {
 public:
  FaultySnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), cells_(body.begin(), body.end()) {
    std::puts("debugging...");
    std::fflush(stdout);
  }

  Tile at(Cell cell) const override {
    if (is_long()) {
      std::abort();
    }
    return std::count(cells_.begin(), cells_.end(), cell) > 0 ? Tile::body : map_[cell];
  }

  void move_to(Cell next) override {
    for (const volatile bool stuck = is_long(); stuck;) {
    }
    if (static bool waited = false; cells_.size() == 16 && !std::exchange(waited, true)) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    grow_to(next);
    cells_.pop_back();
  }

  void grow_to(Cell next) override {
    cells_.insert(cells_.begin(), next);
    map_[next] = Tile::empty;
  }

  Cell tail() const override { return cells_.back(); }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return cells_; }

 private:
  bool is_long() const { return cells_.size() > 4096; }

  Grid<Tile> map_;
  std::vector<Cell> cells_;
};

SNAKE_REGISTER(FaultySnake);

}  // namespace
}  // namespace snake
