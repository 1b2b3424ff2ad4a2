// The ring and its grid with no interface: one struct, no virtual call, and only the rules for
// walls, self and food. A step of the real game is measured against it.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/arena.hpp"
#include "game/direction.hpp"

namespace snake {

struct BareSnake {
  Grid<Tile> grid;
  std::vector<Cell> ring;  // the body runs from slot `tail` up to slot `head`
  std::size_t head;
  std::size_t tail = 0;
  Cell head_cell;

  // The body comes head first.
  BareSnake(const Arena& arena, std::span<const Cell> body)
      : grid(arena.tiles()),
        ring(body.rbegin(), body.rend()),
        head(body.size() - 1),
        head_cell(body.front()) {
    ring.resize(arena.open_count());
    for (const Cell cell : body) {
      grid[cell] = Tile::body;
    }
  }

  // Returns false, and changes nothing, if the snake hits a wall or itself.
  bool step(Direction direction) {
    const Cell target = neighbour(head_cell, direction);
    // As an unsigned number, -1 is too large as well.
    if (static_cast<unsigned>(target.x) >= static_cast<unsigned>(grid.width()) ||
        static_cast<unsigned>(target.y) >= static_cast<unsigned>(grid.height())) [[unlikely]] {
      return false;
    }
    Tile& tile = grid[target];
    if (tile == Tile::empty || (tile == Tile::body && target == ring[tail])) [[likely]] {
      grid[ring[tail]] = Tile::empty;
      tail = after(tail);
    } else if (tile != Tile::food) {
      return false;
    }
    tile = Tile::body;
    head = after(head);
    ring[head] = target;
    head_cell = target;
    return true;
  }

  std::size_t after(std::size_t slot) const { return slot + 1 == ring.size() ? 0 : slot + 1; }
};

}  // namespace snake
