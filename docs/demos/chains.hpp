// The first half of a hash table with chains. Erasing and growing are left to the exercise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/cell.hpp"
#include "core/tracked.hpp"

namespace snake::chains {

struct Node {
  Tracked<Cell> cell;
  Tracked<Node*> next;  // the next node of the same bucket
};

// Each bucket points at the first node of its chain, or is nullptr.
using Buckets = std::vector<Tracked<Node*>>;

// Easy to work out by hand, but poor.
inline std::size_t sum_hash(Cell cell) {
  const int sum = cell.x + cell.y;
  return static_cast<std::size_t>(sum);
}

// A small change to x or to y changes many bits of the result.
inline std::size_t mixed_hash(Cell cell) {
  std::uint32_t hash = static_cast<std::uint32_t>(cell.x) * 73856093U;
  hash += static_cast<std::uint32_t>(cell.y) * 19349663U;
  hash ^= hash >> 16U;  // a remainder may use only the low bits
  return hash;
}

// The new node goes to the front of its chain. O(1).
inline void insert(Buckets& buckets, Cell cell) {
  const std::size_t bucket = sum_hash(cell) % buckets.size();
  Node* node = new Node{cell, nullptr};
  node->next = buckets[bucket];
  buckets[bucket] = node;
}

// Only one chain can hold the cell. O(the length of that chain).
inline bool contains(const Buckets& buckets, Cell cell) {
  const std::size_t bucket = sum_hash(cell) % buckets.size();
  const Node* node = buckets[bucket];
  while (node != nullptr) {
    if (node->cell == cell) {
      return true;
    }
    node = node->next;
  }
  return false;
}

inline void clear(Buckets& buckets) {
  for (Tracked<Node*>& first : buckets) {
    while (first != nullptr) {
      Node* old = first;
      first = old->next;
      delete old;
    }
  }
}

}  // namespace snake::chains
