// A doubly linked list that loses track of its tail.
// Find the bug. docs/find-the-bug.md says how.

#include <algorithm>
#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Cell cell;
  Node* next = nullptr;
  Node* prev = nullptr;
};

class ListSnake final : public Snake {
 public:
  ListSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), head_(new Node{body.front()}) {
    head_->next = head_;
    head_->prev = head_;
    for (const Cell cell : body.subspan(1)) {
      Node* last = head_->prev;
      last->next = new Node{cell, head_, last};
      head_->prev = last->next;
    }
    length_ = body.size();
  }

  ~ListSnake() override {
    for (; length_ > 0; --length_) {
      delete std::exchange(head_, head_->next);
    }
  }

  Tile at(Cell cell) const override {
    const std::vector<Cell> body = segments();
    return std::count(body.begin(), body.end(), cell) > 0 ? Tile::body : map_[cell];
  }
  Cell tail() const override { return head_->prev->cell; }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = head_; cells.size() < length_; node = node->next) {
      cells.push_back(node->cell);
    }
    return cells;
  }

  void move_to(Cell next) override {
    head_ = head_->prev;
    head_->cell = next;
    map_[next] = Tile::empty;
  }

  void grow_to(Cell next) override {
    Node* last = head_->prev;
    head_ = new Node{next, head_, last};
    last->next = head_;
    ++length_;
    map_[next] = Tile::empty;
  }

  std::string check() const override {
    const Node* node = head_;
    for (std::size_t i = 0; i < length_; ++i, node = node->next) {
      if (node->next->prev != node) {
        return "a node's next does not point back at it";
      }
    }
    return "";
  }

 private:
  Grid<Tile> map_;
  Node* head_;
  std::size_t length_ = 0;
};

SNAKE_REGISTER(ListSnake);

}  // namespace
}  // namespace snake
