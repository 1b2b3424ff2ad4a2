// A snake to start from: correct, short and slow. Change how it stores the body, and keep it
// correct. core/snake.hpp says what each function must do, and docs/your-own-variant.md the rest.
//
//          +-----+-----+-----+
//   body_  | 4,1 | 3,1 | 2,1 |
//          +-----+-----+-----+
//           head        tail
//
// Invariants
//   body_ holds the segments from head to tail.
//   The map holds walls and food, never the body.
//
// Costs, for a snake of n segments
//   move, grow   O(n)   inserting at the front shifts every segment
//   at           O(n)   the body is searched

#include <algorithm>
#include <vector>

#include "core/variant.hpp"

namespace snake {
namespace {

class MySnake final : public Snake {
 public:
  // The body comes head first. It can be very long, so take O(n) time here and no more.
  MySnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {}

  Tile at(Cell cell) const override {
    const bool in_body = std::find(body_.begin(), body_.end(), cell) != body_.end();
    return in_body ? Tile::body : map_[cell];
  }

  Cell tail() const override { return body_.back(); }

  // `next` may hold food, or be the cell that the tail is leaving.
  void move_to(Cell next) override {
    body_.pop_back();
    grow_to(next);
  }

  void grow_to(Cell next) override {
    body_.insert(body_.begin(), next);
    map_[next] = Tile::empty;  // any food there is eaten
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  // Head first.
  std::vector<Cell> segments() const override { return body_; }

  // The checker calls this after every move. Return a few words if an invariant is broken.
  std::string check() const override { return body_.empty() ? "the body is empty" : ""; }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(MySnake);

}  // namespace
}  // namespace snake
