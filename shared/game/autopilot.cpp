#include "game/autopilot.hpp"

#include "game/opening.hpp"
#include "game/traps.hpp"

namespace snake {
namespace {

// A plan takes time in proportion to the board, and a fixed circuit takes none. At this size a
// whole planned game takes some seconds.
constexpr std::size_t kLargestPlannedBoard = 4096;

}  // namespace

Direction Autopilot::choose() {
  if (chosen_at_ != game_.state().moves) {
    if (chosen_at_ < 0) {
      begin();
    }
    choice_ = decide();
    chosen_at_ = game_.state().moves;
    if (method_ != Method::pathfinder || !pathfinder_.value().has_path()) {
      ++idle_moves_;
    }
  }
  return choice_;
}

void Autopilot::begin() {
  if (needs_an_opening(game_.setup())) {
    const std::optional<std::vector<Direction>> moves = find_opening(game_);
    opening_ = moves.value_or(opening_);
    may_be_shut_in_ = !moves;
  }
  if (game_.setup().arena.cell_count() <= kLargestPlannedBoard) {
    planner_ = Planner::for_game(game_);
  }
}

Direction Autopilot::decide() {
  if (!opening_.empty()) {
    method_ = Method::opening;
    const Direction move = opening_.back();
    opening_.pop_back();
    return move;
  }
  const bool has_eaten = eaten_ != game_.state().eaten;
  if (has_eaten) {
    eaten_ = game_.state().eaten;
    idle_moves_ = 0;
  }
  if (const Turn turn = planner_ ? planner_->choose() : Turn()) {
    method_ = Method::planner;
    return *turn;
  }
  // A snake that starts out of order may happen to fit a circuit after a meal.
  const Arena& arena = game_.setup().arena;
  if (has_eaten && !circuit_ && arena.open_count() == arena.cell_count()) {
    circuit_ = Circuit::fitting(arena, game_.snake().segments());
  }
  if (const Turn turn = circuit_ ? circuit_->choose(game_) : Turn()) {
    method_ = Method::circuit;
    return *turn;
  }
  circuit_.reset();
  if (!pathfinder_) {
    pathfinder_.emplace(game_);
  }
  method_ = Method::pathfinder;
  return pathfinder_->choose();
}

std::vector<Cell> Autopilot::route() {
  if (!game_.running()) {
    return {};
  }
  choose();
  if (method_ == Method::planner) {
    return planner_.value().route();
  }
  if (method_ == Method::circuit) {
    return circuit_.value().route(game_);
  }
  std::vector<Cell> cells;
  if (method_ == Method::pathfinder) {
    cells = pathfinder_.value().rest_of_path();
  }
  if (const std::optional<Cell> next = game_.setup().cell_beside(game_.state().head, choice_)) {
    cells.insert(cells.begin(), *next);
  }
  return cells;
}

bool Autopilot::is_stuck() const {
  const GameState& state = game_.state();
  // One lap of a cycle passes every cell; a second is a margin.
  const auto two_laps = 2 * static_cast<std::int64_t>(game_.setup().arena.cell_count());
  const bool on_a_cycle = method_ != Method::pathfinder && !state.food.empty();
  const std::int64_t patience = on_a_cycle ? two_laps : 20 * state.length;
  return state.eaten == eaten_ && idle_moves_ > 1000 + patience;
}

std::string Autopilot::why_stuck() const {
  const GameState& state = game_.state();
  if (state.food.empty()) {
    return "there is no food left";
  }
  const Cell food = state.food.front();
  const std::string the_food =
      "the food at " + std::to_string(food.x) + "," + std::to_string(food.y);
  switch (find_traps(game_.setup())[food]) {
    case Trap::sealed:
      return the_food + " is sealed off by walls";
    case Trap::dead_end:
      return the_food + " is in a dead end";
    default:
      return "it finds no safe way to " + the_food;
  }
}

}  // namespace snake
