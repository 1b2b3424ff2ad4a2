// A snake that goes right along the top row enters the cells 1, 2, 3, 4 and 5.
#include "core/demo.hpp"
#include "tree.hpp"

namespace snake::tree {
namespace {

void demo() {
  Node* root = new Node{1, nullptr, nullptr};
  for (int key = 2; key <= 5; ++key) {
    insert(root, key);
  }
  contains(root, 5);
  root = rotate_left(root);
  root->right = rotate_left(root->right);
  contains(root, 3);
  root = rotate_left(root);
  contains(root, 6);
  delete_tree(root);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::tree
