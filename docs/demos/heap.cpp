// A binary heap that gives back its smallest number. std::priority_queue keeps such a heap.
#include <cstddef>
#include <utility>
#include <vector>

#include "core/demo.hpp"

namespace snake {
namespace {

// The children of slot i are the slots 2i + 1 and 2i + 2.
// Invariant: no child is smaller than its parent. So slot 0 is the smallest.
using Heap = std::vector<int>;

// The new number starts in the last slot, and rises. O(log n).
void push(Heap& heap, int cost) {
  heap.push_back(cost);
  std::size_t child = heap.size() - 1;
  while (child > 0) {
    const std::size_t parent = (child - 1) / 2;
    if (heap[parent] <= heap[child]) {
      return;
    }
    std::swap(heap[parent], heap[child]);
    child = parent;
  }
}

// Removes slot 0. The last number takes its place, and sinks. O(log n).
void pop(Heap& heap) {
  heap[0] = heap.back();
  heap.pop_back();
  std::size_t parent = 0;
  while (2 * parent + 1 < heap.size()) {
    std::size_t child = 2 * parent + 1;
    if (child + 1 < heap.size() && heap[child + 1] < heap[child]) {
      ++child;  // the smaller of the two
    }
    if (heap[parent] <= heap[child]) {
      return;
    }
    std::swap(heap[parent], heap[child]);
    parent = child;
  }
}

void demo() {
  Heap heap{3, 5, 4, 9, 7};
  heap.reserve(8);  // so that the slots stay in one place
  push(heap, 8);
  push(heap, 2);
  push(heap, 1);
  pop(heap);
  pop(heap);
  pop(heap);
}

SNAKE_DEMO(demo);

}  // namespace
}  // namespace snake
