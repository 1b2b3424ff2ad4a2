// The model answer to search-tree. A queue knows the order of the body, and an AVL tree knows which
// cells are in it. A function that changes a subtree returns that subtree's new root.
//
// Invariants
//   The tree holds the number of each cell of body_. map_ holds walls and food, never the body.
//   The keys to the left of a node are smaller than its own, and those to the right are larger.
//   The heights of a node's two subtrees differ by at most 1.
//
// Costs, for a snake of n segments
//   at, move, grow   O(log n)   each follows one or two paths from the root

#include <algorithm>
#include <deque>
#include <vector>

#include "core/variant.hpp"

namespace snake {
namespace {

struct Node {
  std::size_t key;
  int height = 1;
  Node* left = nullptr;
  Node* right = nullptr;
};

int height_of(const Node* node) { return node == nullptr ? 0 : node->height; }

// Positive if the left side is the higher one.
int lean_of(const Node* node) { return height_of(node->left) - height_of(node->right); }

void update_height(Node* node) {
  node->height = 1 + std::max(height_of(node->left), height_of(node->right));
}

Node* rotate_left(Node* top) {
  Node* const child = top->right;
  top->right = child->left;
  child->left = top;
  update_height(top);
  update_height(child);
  return child;
}

Node* rotate_right(Node* top) {
  Node* const child = top->left;
  top->left = child->right;
  child->right = top;
  update_height(top);
  update_height(child);
  return child;
}

// A child that leans the other way is turned first, or the rotation would only mirror the fault.
Node* rebalance(Node* node) {
  update_height(node);
  if (lean_of(node) > 1) {
    if (lean_of(node->left) < 0) {
      node->left = rotate_left(node->left);
    }
    return rotate_right(node);
  }
  if (lean_of(node) < -1) {
    if (lean_of(node->right) > 0) {
      node->right = rotate_right(node->right);
    }
    return rotate_left(node);
  }
  return node;
}

// The key must not be in the tree.
Node* insert(Node* node, std::size_t key) {
  if (node == nullptr) {
    return new Node{key};
  }
  if (key < node->key) {
    node->left = insert(node->left, key);
  } else {
    node->right = insert(node->right, key);
  }
  return rebalance(node);
}

// The key must be in the tree. A node with two children takes the next larger key as its own.
Node* erase(Node* node, std::size_t key) {
  if (key < node->key) {
    node->left = erase(node->left, key);
  } else if (key > node->key) {
    node->right = erase(node->right, key);
  } else if (node->left == nullptr || node->right == nullptr) {
    Node* const only_child = node->left == nullptr ? node->right : node->left;
    delete node;
    return only_child;
  } else {
    const Node* successor = node->right;
    while (successor->left != nullptr) {
      successor = successor->left;
    }
    node->key = successor->key;
    node->right = erase(node->right, node->key);
  }
  return rebalance(node);
}

// Recursion is safe here, because the tree is low.
void destroy(Node* node) {
  if (node != nullptr) {
    destroy(node->left);
    destroy(node->right);
    delete node;
  }
}

class TreeSnake final : public Snake {
  Grid<Tile> map_;
  std::deque<Cell> body_;  // head first
  Node* root_ = nullptr;

  std::size_t key_of(Cell cell) const { return arena().index(cell); }

 public:
  TreeSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {
    for (const Cell cell : body) {
      root_ = insert(root_, key_of(cell));
    }
  }

  ~TreeSnake() override { destroy(root_); }

  Tile at(Cell cell) const override {
    const std::size_t key = key_of(cell);
    const Node* node = root_;
    while (node != nullptr && node->key != key) {
      node = key < node->key ? node->left : node->right;
    }
    return node == nullptr ? map_[cell] : Tile::body;
  }

  Cell tail() const override { return body_.back(); }

  // The tail leaves first: the head may be entering its cell.
  void move_to(Cell target) override {
    root_ = erase(root_, key_of(body_.back()));
    body_.pop_back();
    grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    root_ = insert(root_, key_of(target));
    map_[target] = Tile::empty;  // any food there is eaten
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override { return {body_.begin(), body_.end()}; }
};

SNAKE_REGISTER(TreeSnake);

}  // namespace
}  // namespace snake
