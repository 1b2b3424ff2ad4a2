// A circular doubly linked list that is only a head after its first meal.
// Find the bug. docs/find-the-bug.md says how.

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Cell cell;
  Node* next;  // towards the tail; the tail's next is the head
  Node* prev;  // towards the head; the head's prev is the tail
};

class ListSnake final : public Snake {
 private:
  Grid<Tile> map_;
  Node* head_;

 public:
  ListSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), head_(new Node{body.front(), nullptr, nullptr}) {
    Node* last = head_;
    for (const Cell cell : body.subspan(1)) {
      last->next = new Node{cell, nullptr, last};
      last = last->next;
    }
    last->next = head_;
    head_->prev = last;
  }

  Tile at(Cell cell) const override {
    const Node* node = head_;
    do {
      if (node->cell == cell) {
        return Tile::body;
      }
      node = node->next;
    } while (node != head_);
    return map_[cell];
  }

  Cell tail() const override { return head_->prev->cell; }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  void move_to(Cell target) override {
    head_ = head_->prev;
    head_->cell = target;
    map_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    Node* node = new Node;
    node->cell = target;
    node->next = head_;
    head_->prev = node;
    node->prev = head_->prev;
    node->prev->next = node;
    head_ = node;
    map_[target] = Tile::empty;
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    const Node* node = head_;
    do {
      cells.push_back(node->cell);
      node = node->next;
    } while (node != head_);
    return cells;
  }

  ~ListSnake() override {
    head_->prev->next = nullptr;
    while (head_ != nullptr) {
      Node* old = head_;
      head_ = old->next;
      delete old;
    }
  }
};

SNAKE_REGISTER(ListSnake);

}  // namespace
}  // namespace snake
