// Union-find: sorts the numbers 0 to count - 1 into groups that can merge but never split.
//
// Each group is a tree. A number stores its parent, and the root, which is its own parent, stands
// for the whole group.
//
//   number    0  1  2  3  4         0     3
//   parent_   0  0  1  3  3         |     |
//                                   1     4
//                                   |
//                                   2
//
// Costs
//   find, unite   O(log n) at worst, and nearly O(1) on average over many calls
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace snake {

class UnionFind {
 public:
  // Every number starts in a group of its own.
  explicit UnionFind(std::size_t count) : parent_(count), size_(count, 1) {
    for (std::size_t number = 0; number < count; ++number) {
      parent_[number] = number;
    }
  }

  // The root of the number's group. Each number on the way up is moved to its grandparent, so the
  // next search is half as long.
  std::size_t find(std::size_t number) {
    while (parent_[number] != number) {
      parent_[number] = parent_[parent_[number]];
      number = parent_[number];
    }
    return number;
  }

  // Merges the groups of two numbers. Returns false if they were in one group already.
  bool unite(std::size_t first, std::size_t second) {
    std::size_t large = find(first);
    std::size_t small = find(second);
    if (large == small) {
      return false;
    }
    if (size_[large] < size_[small]) {
      std::swap(large, small);
    }
    parent_[small] = large;  // the small tree goes under the large one, which keeps trees low
    size_[large] += size_[small];
    return true;
  }

 private:
  std::vector<std::size_t> parent_;
  std::vector<std::size_t> size_;  // of the group; right only for a root
};

}  // namespace snake
