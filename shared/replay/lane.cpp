#include "replay/lane.hpp"

namespace snake {

constexpr std::int64_t kLengthsKeptInFull = 4096;

SnakeFactory Lane::factory() {
  return [this](const Arena& arena, std::span<const Cell> body) {
    auto probe = std::make_unique<Probe>(*variant_, arena, body);
    probe_ = probe.get();
    return probe;
  };
}

void Lane::start(const Setup& setup, FoodSource& food) {
  game_.reset();  // first, so that the new snake is likely to get the old one's addresses
  game_ = std::make_unique<Game>(setup, factory(), food);
  total_ = {};
  totals_by_length_ = {{game_->state().length, 0, 0}};
}

void Lane::resume(const Setup& setup, FoodSource& food, const Checkpoint& checkpoint,
                  std::span<const Cell> body) {
  game_.reset();
  game_ = std::make_unique<Game>(setup, factory(), food, checkpoint.state, body);
  total_ = checkpoint.total;
  while (totals_by_length_.back().moves > checkpoint.state.moves) {
    totals_by_length_.pop_back();
  }
}

void Lane::step(Turn turn, Detail detail) {
  const GameState& state = game_->state();
  const std::int64_t moves = state.moves;
  probe_->begin_move(detail);
  game_->step(turn);
  probe_->end_move();
  if (state.moves > moves) {
    total_ += probe_->last_move().cost();
  }
  const std::int64_t last_length = totals_by_length_.back().length;
  if (state.length > last_length + last_length / kLengthsKeptInFull) {
    totals_by_length_.push_back({state.length, state.moves, total_.accesses()});
  }
}

}  // namespace snake
