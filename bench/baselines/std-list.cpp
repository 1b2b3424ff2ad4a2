// The doubly linked list's twin: the tail node of a std::list is reused as the head.
#include <list>

#include "baseline.hpp"

namespace snake {
namespace {

using List = std::list<Cell>;

class ListSnake final : public Baseline<List> {
 public:
  ListSnake(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, grown_from_the_tail<List>(body)) {}

  Tile at(Cell cell) const override { return search(cell); }
  Cell tail() const override { return body_.back(); }

  void move_to(Cell target) override {
    body_.splice(body_.begin(), body_, std::prev(body_.end()));
    body_.front() = target;
    tiles_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    tiles_[target] = Tile::empty;
  }
};

SNAKE_REGISTER(ListSnake);

}  // namespace
}  // namespace snake
