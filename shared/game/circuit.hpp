#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "game/game.hpp"

namespace snake {

// A closed path through every cell of a wall-free board: a Hamiltonian cycle.
//
// While the body lies in the circuit's order, every cell from the head round to the tail is free.
// A snake that keeps that order therefore always has a next move, and fills the board.
class Circuit {
 public:
  // The circuit that fits this body best, if any has it in order.
  static std::optional<Circuit> fitting(const Arena& arena, std::span<const Cell> body);

  // The next move, or nothing if growth has closed the way ahead.
  Turn choose(const Game& game) const;

 private:
  Circuit(const Arena& arena, unsigned layout);

  std::size_t position(Cell cell) const;

  // The moves from one cell to another, going round the circuit: from 1 to a whole lap.
  std::size_t distance(Cell from, Cell to) const;

  std::size_t longest_shortcut(const Game& game, std::size_t to_tail) const;

  int width_;
  int height_;
  std::size_t lap_;
  unsigned layout_;  // mirrorings of the one basic shape
};

}  // namespace snake
