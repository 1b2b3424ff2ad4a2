#pragma once

#include <cstddef>

#include "core/cell.hpp"
#include "core/grid.hpp"

namespace snake {

// The part of a board that never changes: its size and its walls.
class Arena {
 public:
  Arena(int width, int height) : tiles_(width, height, Tile::empty) {}

  int width() const { return tiles_.width(); }
  int height() const { return tiles_.height(); }
  std::size_t cell_count() const { return tiles_.values().size(); }

  // The cells that are not walls, which is the longest that a snake can become.
  std::size_t open_count() const { return cell_count() - wall_count_; }

  // A negative number is very large as an unsigned one, so one test covers both edges.
  bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width()) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height());
  }
  bool is_wall(Cell cell) const { return tiles_[cell] == Tile::wall; }

  // Every tile is empty or a wall. A variant starts its own map from a copy.
  const Grid<Tile>& tiles() const { return tiles_; }

  // Cells are numbered in reading order, from 0 to cell_count() - 1.
  std::size_t index(Cell cell) const { return tiles_.index(cell); }
  Cell cell(std::size_t index) const {
    const int position = static_cast<int>(index);
    return {position % width(), position / width()};
  }

  void add_wall(Cell cell) {
    if (!is_wall(cell)) {
      tiles_[cell] = Tile::wall;
      ++wall_count_;
    }
  }

 private:
  Grid<Tile> tiles_;
  std::size_t wall_count_ = 0;
};

}  // namespace snake
