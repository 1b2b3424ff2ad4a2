// A linked list that disappears on its first move.
// Find the bug. docs/find-the-bug.md says how.

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Cell cell;
  Node* next;  // towards the head
};

class ListSnake final : public Snake {
 private:
  Grid<Tile> map_;
  Node* tail_;
  Node* head_;

 public:
  ListSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), tail_(new Node{body.back(), nullptr}), head_(tail_) {
    for (std::size_t i = body.size() - 1; i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  Tile at(Cell cell) const override {
    const Node* node = tail_;
    while (node != nullptr) {
      if (node->cell == cell) {
        return Tile::body;
      }
      node = node->next;
    }
    return map_[cell];
  }

  Cell tail() const override { return tail_->cell; }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  // The tail's node becomes the head.
  void move_to(Cell target) override {
    Node* node = tail_;
    node->cell = target;
    head_->next = node;
    node->next = nullptr;
    tail_ = node->next;
    head_ = node;
    map_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    head_->next = new Node{target, nullptr};
    head_ = head_->next;
    map_[target] = Tile::empty;
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = tail_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    return {cells.rbegin(), cells.rend()};
  }

  ~ListSnake() override {
    while (tail_ != nullptr) {
      Node* old = tail_;
      tail_ = old->next;
      delete old;
    }
  }
};

SNAKE_REGISTER(ListSnake);

}  // namespace
}  // namespace snake
