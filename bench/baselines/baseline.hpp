// What the baselines share: a map of tiles, and a standard container with the head at its front.
#pragma once

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/variant.hpp"

namespace snake {

template <typename Container>
class Baseline : public Snake {
 public:
  Baseline(const Arena& arena, Container body)
      : Snake(arena), tiles_(arena.tiles()), body_(std::move(body)) {}

  void put_food(Cell cell) override { tiles_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return {body_.begin(), body_.end()}; }

 protected:
  // at() for a baseline whose map does not mark the body.
  Tile search(Cell cell) const {
    const Tile tile = tiles_[cell];
    if (tile != Tile::empty) {
      return tile;
    }
    return std::find(body_.begin(), body_.end(), cell) == body_.end() ? Tile::empty : Tile::body;
  }

  Grid<Tile> tiles_;
  Container body_;
};

// Allocates a list's nodes tail first, as the variants do, so that both lie alike in memory.
template <typename List>
List grown_from_the_tail(std::span<const Cell> body) {
  List list;
  std::copy(body.rbegin(), body.rend(), std::front_inserter(list));
  return list;
}

}  // namespace snake
