// Steers along a cycle through every cell, and keeps rebuilding that cycle so that it passes the
// food sooner. docs/autopilot.md is the lesson.
//
// Invariant
//   Following cycle_ to the next food is safe, and leaves the whole body lying along cycle_.
//   A body that lies along the cycle has every empty cell ahead of it, so the snake cannot lose.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/board_map.hpp"
#include "game/planner/cycle.hpp"
#include "game/planner/search.hpp"

namespace snake {

class Planner {
 public:
  // Nothing unless the open cells are whole 2x2 blocks that are all connected.
  static std::optional<Planner> for_game(const Game& game);

  // Call it once per move. It gives nothing until it has found a cycle that is safe for the body.
  Turn choose();

  // The cells from the head to the next food, once choose() has given a move.
  std::vector<Cell> route() const;

 private:
  Planner(const Game& game, Cell block) : map_(game), block_(block) {}

  void plan();
  void plan_on(Streets streets);
  Cycle cycle_through(const Streets& streets, const std::vector<Step>& path) const;
  std::optional<std::int64_t> safe_moves_to_food(const Cycle& cycle) const;
  void adopt_if_better(Cycle cycle);

  BoardMap map_;
  Cell block_;  // the top left cell of one block
  std::optional<Cycle> cycle_;
  std::int64_t moves_to_food_ = 0;  // along cycle_
  std::size_t moves_to_next_plan_ = 0;
};

}  // namespace snake
