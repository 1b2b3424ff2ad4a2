// The singly linked list's twin: cells are passed down a std::forward_list.
#include <forward_list>

#include "baseline.hpp"

namespace snake {
namespace {

using List = std::forward_list<Cell>;

class ForwardListSnake final : public Baseline<List> {
 public:
  ForwardListSnake(const Arena& arena, std::span<const Cell> body)
      : Baseline(arena, grown_from_the_tail<List>(body)) {}

  Tile at(Cell cell) const override { return search(cell); }
  Cell tail() const override { return *last(); }

  void move_to(Cell target) override {
    Cell carried = target;
    for (Cell& cell : body_) {
      std::swap(cell, carried);
    }
    tiles_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    const auto end = last();
    body_.insert_after(end, *end);
    move_to(target);
  }

 private:
  List::const_iterator last() const {
    auto node = body_.begin();
    while (std::next(node) != body_.end()) {
      ++node;
    }
    return node;
  }
};

SNAKE_REGISTER(ForwardListSnake);

}  // namespace
}  // namespace snake
