#pragma once

#include <cstddef>
#include <vector>

#include "game/game.hpp"

namespace snake {

// The turns that a player has asked for and that are still to be made, one a move.
class TurnQueue {
 public:
  // Drops a key that would change nothing, so that a held key takes up no place, and any key
  // beyond the second, so that a burst builds no backlog.
  void push(Direction direction, const GameState& state) {
    const Direction heading = turns_.empty() ? state.heading : turns_.back();
    const bool reverses = direction == opposite(heading) && state.length > 1;
    if (direction != heading && !reverses && turns_.size() < kPlaces) {
      turns_.push_back(direction);
    }
  }

  Turn pop() {
    if (turns_.empty()) {
      return std::nullopt;
    }
    const Direction next = turns_.front();
    turns_.erase(turns_.begin());
    return next;
  }

  void clear() { turns_.clear(); }

 private:
  static constexpr std::size_t kPlaces = 2;

  std::vector<Direction> turns_;
};

}  // namespace snake
