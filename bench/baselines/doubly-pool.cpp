// The circular doubly linked list, with its nodes in a pool: one block with a node for every open
// cell. Growing takes the next node of the pool, and never calls new.
#include "core/variant.hpp"

namespace snake {
namespace {

class PoolSnake final : public Snake {
 public:
  PoolSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), pool_(arena.open_count()), head_(pool_.data()) {
    pool_[0] = {body.back(), pool_.data(), pool_.data()};
    for (auto cell = body.rbegin() + 1; cell != body.rend(); ++cell) {
      grow_to(*cell);
    }
  }

  Tile at(Cell cell) const override {
    if (const Tile tile = map_[cell]; tile != Tile::empty) {
      return tile;
    }
    const Node* node = head_;
    for (std::size_t i = 0; i < used_; ++i, node = node->next) {
      if (node->cell == cell) {
        return Tile::body;
      }
    }
    return Tile::empty;
  }

  Cell tail() const override { return head_->prev->cell; }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  void move_to(Cell target) override { make_head(head_->prev, target); }

  void grow_to(Cell target) override {
    Node* first = head_;
    Node* last = first->prev;
    Node* fresh = &pool_[used_++];
    fresh->next = first;
    fresh->prev = last;
    last->next = fresh;
    first->prev = fresh;
    make_head(fresh, target);
  }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = head_; cells.size() < used_; node = node->next) {
      cells.push_back(node->cell);
    }
    return cells;
  }

 private:
  struct Node {
    Tracked<Cell> cell;
    Tracked<Node*> next;
    Tracked<Node*> prev;
  };

  void make_head(Node* node, Cell target) {
    node->cell = target;
    head_ = node;
    map_[target] = Tile::empty;
  }

  Grid<Tracked<Tile>> map_;
  std::vector<Node> pool_;
  std::size_t used_ = 1;
  Tracked<Node*> head_;
};

SNAKE_REGISTER(PoolSnake);

}  // namespace
}  // namespace snake
