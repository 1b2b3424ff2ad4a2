// cache/: one walk over the same list, with its nodes in order in memory or scattered.
//
// A variant's nodes lie wherever the allocator puts them, so this list has a pool of its own.
#include <memory>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/cell.hpp"
#include "core/rng.hpp"
#include "suite/points.hpp"

namespace snake::bench {
namespace {

struct Node {
  Cell cell;
  const Node* next;
};

using Order = std::vector<std::size_t>;

Order in_order(std::size_t length) {
  Order order(length);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order scattered(std::size_t length) {
  Order order = in_order(length);
  Rng rng;
  for (std::size_t i = 0; i < length; ++i) {
    std::swap(order[i], order[i + rng.below(length - i)]);
  }
  return order;
}

bool contains(const Node* node, Cell cell) {
  while (node != nullptr && node->cell != cell) {
    node = node->next;
  }
  return node != nullptr;
}

// The list visits the pool's slots in the given order.
Loop prepare_walk(const Order& order) {
  const auto pool = std::make_shared<std::vector<Node>>(order.size());
  const Node* head = nullptr;
  for (std::size_t i = order.size(); i > 0; --i) {
    Node& node = (*pool)[order[i - 1]];
    node = {{static_cast<int>(i), 0}, head};
    head = &node;
  }
  return [pool, head](benchmark::State& state) {
    while (state.KeepRunning()) {
      benchmark::ClobberMemory();
      if (contains(head, {0, 0})) {
        throw std::runtime_error("the walk ended early");
      }
    }
  };
}

}  // namespace

void add_cache_points(const Scope& scope, std::vector<Point>& points) {
  for (const std::size_t length : scope.lengths()) {
    points.push_back(
        {"cache", "in-order", "", length, [=] { return prepare_walk(in_order(length)); }});
  }
  for (const std::size_t length : scope.lengths()) {
    points.push_back(
        {"cache", "scattered", "", length, [=] { return prepare_walk(scattered(length)); }});
  }
}

}  // namespace snake::bench
