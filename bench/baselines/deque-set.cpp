// The usual interview answer: a std::deque for the order and a hash set for collisions.
#include <deque>
#include <unordered_set>

#include "baseline.hpp"

namespace snake {
namespace {

class DequeSetSnake final : public Baseline<std::deque<Cell>> {
 public:
  DequeSetSnake(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, {body.begin(), body.end()}) {
    for (const Cell cell : body) {
      taken_.insert(tiles_.index(cell));
    }
  }

  Tile at(Cell cell) const override {
    return taken_.contains(tiles_.index(cell)) ? Tile::body : tiles_[cell];
  }
  Cell tail() const override { return body_.back(); }

  void move_to(Cell target) override {
    taken_.erase(tiles_.index(body_.back()));
    body_.pop_back();
    grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    taken_.insert(tiles_.index(target));
    tiles_[target] = Tile::empty;
  }

 private:
  std::unordered_set<std::size_t> taken_;
};

SNAKE_REGISTER(DequeSetSnake);

}  // namespace
}  // namespace snake
