// A singly linked list of numbers.
#pragma once

#include "core/tracked.hpp"

namespace snake::singly {

struct Node {
  Tracked<int> value;
  Tracked<Node*> next;
};

// The numbers from 1 to `count`. Returns the first node.
inline Node* make_list(int count) {
  Node* first = nullptr;
  for (int value = count; value > 0; --value) {
    first = new Node{value, first};
  }
  return first;
}

inline void delete_list(Node* first) {
  while (first != nullptr) {
    Node* old = first;
    first = old->next;
    delete old;
  }
}

// Turns every link round, and returns the new first node.
// O(length): no value is copied, and no node moves.
inline Node* reverse(Node* node) {
  Node* done = nullptr;  // the part that is reversed already
  while (node != nullptr) {
    Node* rest = node->next;  // read the link before it is overwritten
    node->next = done;
    done = node;
    node = rest;
  }
  return done;
}

}  // namespace snake::singly
