// Snake on a singly linked list, with a 2D map of walls and food.
//
//            +-----+---+    +-----+---+    +-----+---+
//   head_ -->| 4,1 | *-+--->| 3,1 | *-+--->| 2,1 | / |
//            +-----+---+    +-----+---+    +-----+---+
//             head                          tail
//
// Invariants
//   Following next from head_ visits the body from head to tail, and ends at nullptr.
//   The map holds walls and food, never the body.
//
// Costs, for a snake of n segments
//   move   O(n)   each cell is passed down the list
//   grow   O(n)   a walk to the tail, one allocation, and a move
//   at     O(n)   the list is walked
//   tail   O(n)   no pointer leads to it
//   food   random cells are tried until one is empty, with one walk per try

#include "core/variant.hpp"

namespace snake {
namespace {

// One segment of the snake.
struct Node {
  Tracked<Cell> cell;   // where the segment is on the board
  Tracked<Node*> next;  // the segment behind it, or nullptr if this is the tail
};

class SinglySnake final : public Snake {
 private:
  Grid<Tracked<Tile>> map_;        // where the walls and the food are
  Tracked<Node*> head_ = nullptr;  // the first node; the only way into the list

  // O(length): the only way to the tail is through every node.
  Node* last_node() const {
    Node* last = head_;
    Node* behind = last->next;
    while (behind != nullptr) {
      last = behind;
      behind = last->next;
    }
    return last;
  }

 public:
  // Adding at the front is the cheap way to build a list, so the tail goes in first.
  SinglySnake(const Arena& arena, std::span<const Cell> body) : Snake(arena), map_(arena.tiles()) {
    for (std::size_t i = body.size(); i > 0; --i) {
      Node* node = new Node;
      node->cell = body[i - 1];
      node->next = head_;
      head_ = node;
    }
  }

  // The map knows walls and food. Only a walk can find the body.
  // O(length): an empty cell is compared with every node.
  Tile at(Cell cell) const override {
    const Tile tile = map_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    const Node* node = head_;
    while (node != nullptr) {
      if (node->cell == cell) {
        return Tile::body;
      }
      node = node->next;
    }
    return Tile::empty;
  }

  // O(length): it walks to the last node.
  Cell tail() const override { return last_node()->cell; }

  // Each node takes the cell of the node ahead of it.
  // O(length): every cell is rewritten and no link changes.
  void move_to(Cell target) override {
    Cell carried = target;
    Node* node = head_;
    while (node != nullptr) {
      const Cell old = node->cell;
      node->cell = carried;
      carried = old;
      node = node->next;
    }
    map_[target] = Tile::empty;  // eat any food there
  }

  // A new last node keeps the cell that a move would drop.
  // O(length): one walk to the tail, and another to move.
  void grow_to(Cell target) override {
    Node* last = last_node();
    Node* node = new Node;
    node->cell = last->cell;
    node->next = nullptr;
    last->next = node;
    move_to(target);
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    for (const Node* node = head_; node != nullptr; node = node->next) {
      cells.push_back(node->cell);
    }
    return cells;
  }

  // Every new needs a delete. This is a loop because recursion,
  // with one call per node, would overflow the stack.
  ~SinglySnake() override {
    while (head_ != nullptr) {
      Node* old = head_;
      head_ = old->next;  // read the link before the node is gone
      delete old;
    }
  }

  // ---- You may stop reading here. The rest is for the tests and the memory view. ----

  // Counting the nodes ends the walk even if the links form a cycle.
  std::string check() const override {
    std::size_t count = 0;
    for (const Node* node = head_; node != nullptr; node = node->next) {
      if (++count > arena().open_count()) {
        return "the list does not end";
      }
      if (map_[node->cell] != Tile::empty) {
        return "the map is not empty under the body";
      }
    }
    return count == 0 ? "the list is empty" : "";
  }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::list};
    picture.add_pointer("head_", head_);
    for (const Node* node = head_; node != nullptr; node = node->next) {
      picture.add_node(node);
    }
    picture.add_grid(map_, "map_");
    return picture;
  }
};

SNAKE_REGISTER(SinglySnake);

}  // namespace
}  // namespace snake
