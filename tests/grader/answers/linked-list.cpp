// A model answer to the lab "linked-list": the links run from the tail to the head.
//
//            +-----+---+    +-----+---+    +-----+---+
//   tail_ -->| 2,1 | *-+--->| 3,1 | *-+--->| 4,1 | / |<-- head_
//            +-----+---+    +-----+---+    +-----+---+
//
// A singly linked list can lose its first node and gain a last one in O(1), so the end that leaves
// has to come first.

#include <algorithm>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Tracked<Cell> cell;
  Tracked<Node*> next;
};

class QueueSnake final : public Snake {
 public:
  QueueSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), tail_(new Node{body.back(), nullptr}), head_(tail_) {
    for (std::size_t i = body.size() - 1; i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  ~QueueSnake() override {
    while (tail_ != nullptr) {
      Node* old = tail_;
      tail_ = old->next;
      delete old;
    }
  }

  Tile at(Cell cell) const override {
    for (const Node* node = tail_; node != nullptr; node = node->next) {
      if (node->cell == cell) {
        return Tile::body;
      }
    }
    return map_[cell];
  }

  Cell tail() const override { return tail_->cell; }

  // The tail's node becomes the head. Linking it before unlinking it suits a snake of one cell too.
  void move_to(Cell target) override {
    Node* node = tail_;
    head_->next = node;
    tail_ = node->next;
    node->cell = target;
    node->next = nullptr;
    head_ = node;
    map_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    head_->next = new Node{target, nullptr};
    head_ = head_->next;
    map_[target] = Tile::empty;
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = tail_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    std::reverse(cells.begin(), cells.end());
    return cells;
  }

  std::string check() const override { return head_->next == nullptr ? "" : "the head has a next"; }

 private:
  Grid<Tracked<Tile>> map_;
  Tracked<Node*> tail_;
  Tracked<Node*> head_;
};

SNAKE_REGISTER(QueueSnake);

}  // namespace
}  // namespace snake
