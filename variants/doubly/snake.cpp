// Snake on a circular doubly linked list, with a 2D map of walls and food.
//
//           head_
//             |
//          +--v--+ next +-----+ next +-----+ next
//     +--->| 4,1 |----->| 3,1 |----->| 2,1 |------+
//     | +--|     |<-----|     |<-----|     |<---+ |
//     | |  +-----+ prev +-----+ prev +-----+    | |
//     | +------------------ prev ---------------+ |
//     +-------------------------------------------+
//
// Invariants
//   Following next from head_ visits the body from head to tail, and comes back to head_.
//   node->next->prev is node, for every node. So head_->prev is the tail.
//   The map holds walls and food, never the body.
//
// Costs, for a snake of n segments
//   move, tail   O(1)   the tail is one hop from the head
//   grow         O(1)   one allocation and four links
//   at           O(n)   the circle is walked, so a whole step is still O(n)
//   food         random cells are tried until one is empty, with one walk per try

#include "core/variant.hpp"

namespace snake {
namespace {

// One segment of the snake.
struct Node {
  Tracked<Cell> cell;   // where the segment is on the board
  Tracked<Node*> next;  // the segment behind it; the tail's next is the head
  Tracked<Node*> prev;  // the segment ahead of it; the head's prev is the tail
};

class DoublySnake final : public Snake {
 private:
  Grid<Tracked<Tile>> map_;        // where the walls and the food are
  Tracked<Node*> head_ = nullptr;  // the head's node; the only way into the circle

 public:
  // The tail starts as a circle of one node, and the snake grows from it to its head.
  DoublySnake(const Arena& arena, std::span<const Cell> body) : Snake(arena), map_(arena.tiles()) {
    Node* node = new Node;
    node->cell = body.back();
    node->next = node;
    node->prev = node;
    head_ = node;
    for (std::size_t i = body.size() - 1; i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  // The map knows walls and food. Only a walk can find the body.
  // O(length): an empty cell is compared with every node.
  Tile at(Cell cell) const override {
    const Tile tile = map_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    const Node* first = head_;
    const Node* node = first;
    do {
      if (node->cell == cell) {
        return Tile::body;
      }
      node = node->next;
    } while (node != first);
    return Tile::empty;
  }

  // O(1): in a circle, the tail comes just before the head.
  Cell tail() const override { return head_->prev->cell; }

  // The tail's node becomes the head. It is already in place.
  // O(1): one cell is rewritten and no link between nodes changes.
  void move_to(Cell target) override {
    Node* last = head_->prev;
    last->cell = target;
    head_ = last;
    map_[target] = Tile::empty;  // eat any food there
  }

  // A new head is linked in between the tail and the old head.
  // O(1): one allocation and four links.
  void grow_to(Cell target) override {
    Node* first = head_;
    Node* last = first->prev;
    Node* node = new Node;
    node->cell = target;
    node->next = first;
    node->prev = last;
    last->next = node;
    first->prev = node;
    head_ = node;
    map_[target] = Tile::empty;  // eat any food there
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells;
    const Node* node = head_;
    do {
      cells.push_back(node->cell);
      node = node->next;
    } while (node != head_);
    return cells;
  }

  // Every new needs a delete. We cut the circle so the loop ends.
  ~DoublySnake() override {
    Node* last = head_->prev;
    last->next = nullptr;
    while (head_ != nullptr) {
      Node* old = head_;
      head_ = old->next;  // read the link before the node is gone
      delete old;
    }
  }

  // ---- You may stop reading here. The rest is for the tests and the memory view. ----

  // This walk always ends. If the links loop without passing head_, two nodes have the same next,
  // and its prev cannot point back at both.
  std::string check() const override {
    const Node* node = head_;
    do {
      if (node->next == nullptr || node->next->prev != node) {
        return "a node's next does not point back at it";
      }
      if (map_[node->cell] != Tile::empty) {
        return "the map is not empty under the body";
      }
      node = node->next;
    } while (node != head_);
    return "";
  }

  Diagram diagram() const override {
    Diagram picture{.shape = Diagram::Shape::circular_list};
    picture.add_pointer("head_", head_);
    const Node* node = head_;
    do {
      picture.add_node(node);
      node = node->next;
    } while (node != head_);
    picture.add_grid(map_, "map_");
    return picture;
  }
};

SNAKE_REGISTER(DoublySnake);

}  // namespace
}  // namespace snake
