// Keys that come in a lucky order make a low tree.
#include "core/demo.hpp"
#include "tree.hpp"

namespace snake::tree {
namespace {

void demo() {
  Node* root = new Node{40, nullptr, nullptr};
  insert(root, 20);
  insert(root, 60);
  insert(root, 30);
  insert(root, 50);
  insert(root, 10);
  contains(root, 30);
  contains(root, 60);
  contains(root, 45);
  contains(root, 70);
  contains(root, 40);
  delete_tree(root);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake::tree
