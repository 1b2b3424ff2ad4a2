#include "game/autopilot.hpp"

namespace snake {

Direction Autopilot::choose() {
  // A snake that starts out of order may happen to fit a circuit after a meal.
  if (eaten_ != game_.state().eaten) {
    eaten_ = game_.state().eaten;
    idle_moves_ = 0;
    if (!circuit_) {
      circuit_ = Circuit::fitting(game_.setup().arena, game_.snake().segments());
    }
  }
  if (circuit_) {
    if (const Turn turn = circuit_->choose(game_)) {
      ++idle_moves_;
      return *turn;
    }
    circuit_.reset();
  }
  if (!pathfinder_) {
    pathfinder_.emplace(game_);
  }
  const Direction direction = pathfinder_->choose();
  if (!pathfinder_->has_path()) {
    ++idle_moves_;
  }
  return direction;
}

bool Autopilot::is_stuck() const {
  const GameState& state = game_.state();
  // One lap of a circuit passes every cell; a second is a margin.
  const auto two_laps = 2 * static_cast<std::int64_t>(game_.setup().arena.cell_count());
  const std::int64_t patience = circuit_ && !state.food.empty() ? two_laps : 20 * state.length;
  return state.eaten == eaten_ && idle_moves_ > 1000 + patience;
}

}  // namespace snake
