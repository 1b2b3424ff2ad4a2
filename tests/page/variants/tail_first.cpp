// The lab's tail-first list, with a diagram() as the first release's docs described it. Its third
// move goes wrong in the way that the environment variable FAULT names, if there is one.
#include <cstdlib>
#include <string_view>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  Tracked<Cell> cell;
  Tracked<Node*> next;
};

class TailFirstSnake final : public Snake {
 public:
  TailFirstSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena),
        map_(arena.tiles()),
        oldest_(new Node{body.back(), nullptr}),
        newest_(oldest_) {
    for (std::size_t i = body.size() - 1; i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  ~TailFirstSnake() override {
    while (oldest_ != nullptr) {
      const Node* old = oldest_;
      oldest_ = old->next;
      delete old;
    }
  }

  Tile at(Cell cell) const override {
    for (const Node* node = oldest_; node != nullptr; node = node->next) {
      if (node->cell == cell) {
        return Tile::body;
      }
    }
    return map_[cell];
  }

  Cell tail() const override { return oldest_->cell; }

  void move_to(Cell target) override {
    const char* chosen = std::getenv("FAULT");
    const std::string_view fault = ++moves_ == 3 && chosen != nullptr ? chosen : "";
    Node* node = oldest_;
    newest_->next = node;
    oldest_ = node->next;
    newest_ = node;
    map_[target] = Tile::empty;
    node->cell = fault == "cell" ? Cell{0, 0} : target;
    if (fault != "cycle") {
      node->next = nullptr;
    }
    if (fault == "crash") {
      std::abort();
    }
    while (fault == "hang") {
      oldest_ = node;
    }
  }

  void grow_to(Cell target) override {
    Node* node = new Node{target, nullptr};
    newest_->next = node;
    newest_ = node;
    map_[target] = Tile::empty;
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = oldest_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    return {cells.rbegin(), cells.rend()};
  }

  std::string check() const override { return newest_->next == nullptr ? "" : "no end"; }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::list, .head = Diagram::link(oldest_)};
    for (const Node* node = oldest_; node != nullptr; node = node->next) {
      picture.add_node(node);
    }
    picture.add_grid(map_);
    if (std::getenv("NAME_POINTERS") != nullptr) {
      picture.add_pointer("oldest_", oldest_);
      picture.add_pointer("newest_", newest_);
      picture.add_pointer("second", oldest_->next);
    }
    return picture;
  }

 private:
  Grid<Tracked<Tile>> map_;
  Tracked<Node*> oldest_;
  Tracked<Node*> newest_;
  int moves_ = 0;
};

SNAKE_REGISTER(TailFirstSnake);

}  // namespace
}  // namespace snake
