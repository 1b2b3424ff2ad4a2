// The first half of a binary search tree. Erasing and balancing are left to the exercise.
#pragma once

#include "core/tracked.hpp"

namespace snake::tree {

struct Node {
  Tracked<int> key;
  Tracked<Node*> left;   // leads to smaller keys only
  Tracked<Node*> right;  // leads to larger keys only
};

// Follows one path down from the root. O(height).
inline bool contains(const Node* node, int key) {
  while (node != nullptr) {
    if (key == node->key) {
      return true;
    }
    node = key < node->key ? node->left : node->right;
  }
  return false;
}

// A new key becomes a leaf, where the search for it ends.
// The tree must have a root already. O(height).
inline void insert(Node* node, int key) {
  Node* parent = node;
  while (node != nullptr) {
    parent = node;
    node = key < node->key ? node->left : node->right;
  }
  Node* leaf = new Node{key, nullptr, nullptr};
  if (key < parent->key) {
    parent->left = leaf;
  } else {
    parent->right = leaf;
  }
}

// The right child rises, and `top` becomes its left child.
// Returns the new top. O(1): two links change.
inline Node* rotate_left(Node* top) {
  Node* child = top->right;
  top->right = child->left;
  child->left = top;
  return child;
}

inline void delete_tree(Node* node) {
  if (node != nullptr) {
    delete_tree(node->left);
    delete_tree(node->right);
    delete node;
  }
}

}  // namespace snake::tree
