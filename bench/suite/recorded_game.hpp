#pragma once

#include <cstdint>
#include <vector>

#include "game/game.hpp"
#include "suite/scope.hpp"

namespace snake::bench {

// One whole autopilot game with the standard rules, for every variant to play again. A variant then
// chooses each food in its own way and pays for that, but the recorded one is used.
struct RecordedGame {
  Setup setup;
  std::vector<Direction> moves{};
  FoodPlan food{.kind = FoodPlan::Kind::listed};
  std::int64_t meals = 0;

  // Throws std::runtime_error if a replay went another way.
  void require_same_ending(const Game& replay) const;
};

// It is played when first asked for, and kept.
const RecordedGame& recorded_game(Board board);

}  // namespace snake::bench
