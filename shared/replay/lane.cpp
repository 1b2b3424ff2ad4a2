#include "replay/lane.hpp"

#include <array>
#include <stdexcept>

namespace snake {

constexpr std::int64_t kLengthsKeptInFull = 4096;
constexpr std::int64_t kLongestLabelledAtOnce = 1000;

void Lane::Deleter::operator()(Game* game) const {
  if (!skip) {
    std::default_delete<Game>()(game);
    return;
  }
  // Still reachable at exit, so that a leak checker does not report it.
  static auto* const kSkipped = std::make_unique<std::vector<Game*>>().release();
  kSkipped->push_back(game);
}

const NodeLabels& Lane::labels(const Diagram& diagram) const {
  keeps_labels_ = true;
  labels_.update(diagram);
  return labels_;
}

void Lane::label_new_nodes() {
  if (keeps_labels_ && game_->state().length <= kLongestLabelledAtOnce) {
    try {
      labels_.update(probe_->diagram());
    } catch (const std::logic_error&) {
      keeps_labels_ = false;  // the view says what is wrong with the diagram
    }
  }
}

SnakeFactory Lane::factory() {
  return [this](const Arena& arena, std::span<const Cell> body) {
    auto probe = std::make_unique<Probe>(*variant_, arena, body);
    probe_ = probe.get();
    return probe;
  };
}

void Lane::start(const Setup& setup, FoodSource& food) {
  game_.reset();
  game_.reset(std::make_unique<Game>(setup, factory(), food, Probe::run).release());
  labels_ = {};
  label_new_nodes();
  total_ = {};
  totals_by_length_ = {{game_->state().length, 0, 0}};
}

void Lane::resume(const Setup& setup, FoodSource& food, const Checkpoint& checkpoint,
                  std::span<const Cell> body) {
  game_.reset();
  game_.reset(
      std::make_unique<Game>(setup, factory(), food, Probe::run, checkpoint.state, body).release());
  labels_ = {};
  label_new_nodes();
  total_ = checkpoint.total;
  while (totals_by_length_.back().moves > checkpoint.state.moves) {
    totals_by_length_.pop_back();
  }
}

void Lane::step(Turn turn, Detail detail) {
  advance(std::array{game_->heading_after(turn)}, detail);
}

void Lane::play(std::span<const Direction> turns) {
  while (!turns.empty()) {
    turns = advance(turns, Detail::totals);
  }
}

std::span<const Direction> Lane::advance(std::span<const Direction> turns, Detail detail) {
  probe_->begin_move(detail);
  turns = game_->advance(turns);
  probe_->end_move();
  const Cost cost = probe_->last_move().cost();
  if (cost.allocations > 0) {
    label_new_nodes();
  }
  total_ += probe_->earlier_moves();
  if (!game_->crashed()) {
    total_ += cost;
  }
  const GameState& state = game_->state();
  const std::int64_t last_length = totals_by_length_.back().length;
  if (state.length > last_length + last_length / kLengthsKeptInFull) {
    totals_by_length_.push_back({state.length, state.moves, total_.accesses()});
  }
  return turns;
}

}  // namespace snake
