// A singly linked list that freezes at its first meal.
// Find the bug. docs/find-the-bug.md says how.

#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Cell cell;
  Node* next;  // towards the tail
};

class ListSnake final : public Snake {
 private:
  Grid<Tile> map_;
  Node* head_ = nullptr;

 public:
  ListSnake(const Arena& arena, std::span<const Cell> body) : Snake(arena), map_(arena.tiles()) {
    for (std::size_t i = body.size(); i > 0; --i) {
      head_ = new Node{body[i - 1], head_};
    }
  }

  Tile at(Cell cell) const override {
    const Node* node = head_;
    while (node != nullptr) {
      if (node->cell == cell) {
        return Tile::body;
      }
      node = node->next;
    }
    return map_[cell];
  }

  Cell tail() const override { return segments().back(); }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  void move_to(Cell target) override {
    Cell carried = target;
    for (Node* node = head_; node != nullptr; node = node->next) {
      std::swap(node->cell, carried);
    }
    map_[target] = Tile::empty;
  }

  void grow_to(Cell target) override {
    Node* node = new Node;
    node->cell = target;
    head_ = node;
    node->next = head_;
    map_[target] = Tile::empty;
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = head_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    return cells;
  }

  ~ListSnake() override {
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
