// A circular doubly linked list of numbers, with a sentinel. std::list is usually built like this.
#pragma once

#include "core/tracked.hpp"

namespace snake::doubly {

struct Node {
  Tracked<int> value;
  Tracked<Node*> next;
  Tracked<Node*> prev;
};

// An empty list: a sentinel that links to itself. Its value is never used.
inline Node* make_sentinel() {
  Node* sentinel = new Node{0, nullptr, nullptr};
  sentinel->next = sentinel;
  sentinel->prev = sentinel;
  return sentinel;
}

// Returns the new node. O(1), wherever `place` is in the list.
inline Node* insert_before(Node* place, int value) {
  Node* before = place->prev;
  Node* node = new Node;
  node->value = value;
  node->next = place;
  node->prev = before;
  before->next = node;
  place->prev = node;
  return node;
}

// O(1): the two neighbours are linked to each other.
inline void remove(Node* node) {
  Node* before = node->prev;
  Node* after = node->next;
  before->next = after;
  after->prev = before;
  delete node;
}

inline void delete_list(Node* sentinel) {
  Node* node = sentinel->next;
  while (node != sentinel) {
    Node* old = node;
    node = old->next;
    delete old;
  }
  delete sentinel;
}

}  // namespace snake::doubly
