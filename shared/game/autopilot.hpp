#pragma once

#include <cstdint>
#include <optional>

#include "game/circuit.hpp"
#include "game/pathfinder.hpp"

namespace snake {

// The computer's steering. It plans ahead, so make a new one after anyone else has steered.
class Autopilot {
 public:
  explicit Autopilot(const Game& game) : game_(game) {}

  // The next move of a running game, which the caller must then make.
  Direction choose();

  // Whether it has gone so long without food that more moves would not help.
  bool is_stuck() const;

 private:
  const Game& game_;
  std::optional<Circuit> circuit_;
  std::optional<Pathfinder> pathfinder_;
  std::int64_t eaten_ = -1;
  std::int64_t idle_moves_ = 0;  // since the last meal, leaving out those on a path to food
};

}  // namespace snake
