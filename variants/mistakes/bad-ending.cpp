// A linked list that sometimes crashes when the game is over.
// Find the bug. docs/find-the-bug.md says how.

#include <algorithm>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Cell cell;
  Node* next;
};

class ListSnake final : public Snake {
 public:
  ListSnake(const Arena& arena, std::span<const Cell> body) : Snake(arena), map_(arena.tiles()) {
    for (std::size_t i = body.size(); i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  ~ListSnake() override {
    for (Node* node = head_; node != nullptr; node = node->next) {
      delete node;
    }
  }

  Tile at(Cell cell) const override {
    const std::vector<Cell> body = segments();
    return std::count(body.begin(), body.end(), cell) > 0 ? Tile::body : map_[cell];
  }
  Cell tail() const override { return segments().back(); }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = head_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    return cells;
  }

  void move_to(Cell next) override {
    grow_to(next);
    Node** link = &head_;
    while ((*link)->next != nullptr) {
      link = &(*link)->next;
    }
    delete *link;
    *link = nullptr;
  }

  void grow_to(Cell next) override {
    head_ = new Node{next, head_};
    map_[next] = Tile::empty;
  }

 private:
  Grid<Tile> map_;
  Node* head_ = nullptr;
};

SNAKE_REGISTER(ListSnake);

}  // namespace
}  // namespace snake
