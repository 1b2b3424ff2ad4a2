#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/circuit.hpp"
#include "game/pathfinder.hpp"
#include "game/planner/planner.hpp"

namespace snake {

inline constexpr const char* kNoPromise =
    "cannot promise a win: food may shut it in on this narrow board";

// The computer's steering. Each move comes from the first of four methods that applies: an opening,
// the Planner, a fixed Circuit, or the Pathfinder. docs/autopilot.md describes them.
//
// It plans ahead, so make a new one after anyone else has steered.
class Autopilot {
 public:
  explicit Autopilot(const Game& game) : game_(game) {}

  // The next move of a running game, which the caller must then make. Until that move is made,
  // asking again gives the same answer.
  Direction choose();

  // The cells that it means to enter, next move first. They end on food if it has a way there.
  // Asking never changes the moves that it makes.
  std::vector<Cell> route();

  // From its first choice on: whether the game needs an opening, and it has found none.
  bool may_be_shut_in() const { return may_be_shut_in_; }

  // Whether it has gone so long without food that more moves would not help.
  bool is_stuck() const;

  // The reason, such as "the food at 5,4 is in a dead end". O(n) for a board of n cells.
  std::string why_stuck() const;

 private:
  enum class Method : std::uint8_t { opening, planner, circuit, pathfinder };

  void begin();
  Direction decide();

  const Game& game_;
  std::vector<Direction> opening_;  // the moves that are left, last move first
  bool may_be_shut_in_ = false;
  std::optional<Planner> planner_;
  std::optional<Circuit> circuit_;
  std::optional<Pathfinder> pathfinder_;

  Method method_ = Method::pathfinder;  // that gave choice_
  Direction choice_ = Direction::right;
  std::int64_t chosen_at_ = -1;  // the game's count of moves when choice_ was made
  std::int64_t eaten_ = -1;
  std::int64_t idle_moves_ = 0;  // since the last meal, leaving out those on a path to food
};

}  // namespace snake
