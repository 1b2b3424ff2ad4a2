// The model answer to hash-set. A queue knows the order of the body, and a hash table with chains
// knows which cells are in it.
//
// Invariants
//   body_ and cells_ hold the same cells. map_ holds walls and food, never the body.
//   Each node is in the chain of bucket_of(its cell), and there are no more nodes than buckets.
//
// Costs, for a snake of n segments
//   at, move   O(1) on average   a chain has at most one node, on average
//   grow       O(1) amortised    the buckets double, so a rehash is rare

#include <cstdint>
#include <deque>
#include <vector>

#include "core/variant.hpp"

namespace snake {
namespace {

// Each multiplication carries the low bits upwards, and the shift brings them down again.
std::size_t hash_of(Cell cell) {
  constexpr std::uint64_t kLargeOddNumber = 0x9e3779b97f4a7c15U;
  const auto x = static_cast<std::uint64_t>(cell.x);
  const auto y = static_cast<std::uint64_t>(cell.y);
  return static_cast<std::size_t>((x * kLargeOddNumber + y) * kLargeOddNumber >> 32U);
}

class CellSet {
 public:
  CellSet() = default;
  CellSet(const CellSet&) = delete;
  CellSet& operator=(const CellSet&) = delete;

  ~CellSet() {
    for (Node* node : buckets_) {
      while (node != nullptr) {
        Node* const next = node->next;
        delete node;
        node = next;
      }
    }
  }

  bool contains(Cell cell) const {
    for (const Node* node = buckets_[bucket_of(cell)]; node != nullptr; node = node->next) {
      if (node->cell == cell) {
        return true;
      }
    }
    return false;
  }

  // The cell must not be in the set.
  void insert(Cell cell) {
    if (size_ == buckets_.size()) {
      rehash(2 * buckets_.size());
    }
    link(new Node{cell, nullptr});
    ++size_;
  }

  // The cell must be in the set. `link` is the pointer that leads to its node, which is the bucket
  // itself for the first node of a chain.
  void erase(Cell cell) {
    Node** link = &buckets_[bucket_of(cell)];
    while ((*link)->cell != cell) {
      link = &(*link)->next;
    }
    Node* const found = *link;
    *link = found->next;
    delete found;
    --size_;
  }

 private:
  struct Node {
    Cell cell;
    Node* next;
  };

  std::size_t bucket_of(Cell cell) const { return hash_of(cell) % buckets_.size(); }

  void link(Node* node) {
    const std::size_t bucket = bucket_of(node->cell);
    node->next = buckets_[bucket];
    buckets_[bucket] = node;
  }

  // The nodes stay where they are in memory. Only their links change.
  void rehash(std::size_t count) {
    const std::vector<Node*> old = buckets_;
    buckets_.assign(count, nullptr);
    for (Node* node : old) {
      while (node != nullptr) {
        Node* const rest = node->next;
        link(node);
        node = rest;
      }
    }
  }

  std::vector<Node*> buckets_ = std::vector<Node*>(8, nullptr);
  std::size_t size_ = 0;
};

class HashSnake final : public Snake {
  Grid<Tile> map_;
  std::deque<Cell> body_;  // head first
  CellSet cells_;

 public:
  HashSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {
    for (const Cell cell : body) {
      cells_.insert(cell);
    }
  }

  Tile at(Cell cell) const override { return cells_.contains(cell) ? Tile::body : map_[cell]; }

  Cell tail() const override { return body_.back(); }

  // The tail leaves first: the head may be entering its cell.
  void move_to(Cell target) override {
    cells_.erase(body_.back());
    body_.pop_back();
    grow_to(target);
  }

  void grow_to(Cell target) override {
    body_.push_front(target);
    cells_.insert(target);
    map_[target] = Tile::empty;  // any food there is eaten
  }

  void put_food(Cell cell) override { map_[cell] = Tile::food; }

  std::vector<Cell> segments() const override { return {body_.begin(), body_.end()}; }
};

SNAKE_REGISTER(HashSnake);

}  // namespace
}  // namespace snake
