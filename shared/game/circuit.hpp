#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "game/game.hpp"

namespace snake {

// One fixed, closed path through every cell of a wall-free board: a Hamiltonian cycle.
//
// While the body lies in the circuit's order, every cell from the head round to the tail is free.
// A snake that keeps that order therefore always has a next move, and fills the board.
class Circuit {
 public:
  // The circuit that fits this body best, if any has it in order.
  static std::optional<Circuit> fitting(const Arena& arena, std::span<const Cell> body);

  // The next move, or nothing if growth has closed the way ahead. Call it for every move.
  Turn choose(const Game& game) const;

  // The cells from the head to the next food, once choose() has given a move.
  std::vector<Cell> route(const Game& game) const;

 private:
  // The parts of the snake that change between meals.
  struct Pose {
    Cell head;
    Cell tail;
    Direction heading;
    std::int64_t length;
    std::int64_t pending_growth;
  };

  // A cell's position on the circuit, and then its number in the arena.
  using Place = std::pair<std::size_t, int>;

  Circuit(const Arena& arena, unsigned layout);

  std::size_t position(Cell cell) const;

  // The moves from one cell to another, going round the circuit: from 1 to a whole lap.
  std::size_t distance(Cell from, Cell to) const;

  Place place(Cell cell) const { return {position(cell), cell.y * width_ + cell.x}; }
  bool has_food(Cell cell) const { return food_.contains(place(cell)); }
  std::size_t longest_shortcut(const Rules& rules, const Pose& pose) const;
  Turn best_move(const Setup& setup, const Pose& pose) const;

  int width_;
  int height_;
  std::size_t lap_;
  unsigned layout_;  // mirrorings of the one basic shape

  // The game's food in the circuit's order, so that the next one is found in O(log n).
  mutable std::set<Place> food_;
};

}  // namespace snake
