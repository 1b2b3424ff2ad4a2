#include "game/planner/planner.hpp"

#include <algorithm>
#include <utility>

namespace snake {
namespace {

// The tail keeps opening new ways, so a plan soon gets old. On a large board a plan takes longer,
// so plans are rarer.
std::size_t moves_per_plan(const Arena& arena) {
  return std::max<std::size_t>(8, arena.cell_count() / 128);
}

// Whether each open cell is in a 2x2 block of open cells: then its turn is open, and so on round.
bool has_whole_blocks(const Streets& streets) {
  for (std::size_t i = 0; i < streets.arena().cell_count(); ++i) {
    const Cell cell = streets.arena().cell(i);
    if (streets.is_open(cell) && !streets.is_open(neighbour(cell, streets.turn(cell)))) {
      return false;
    }
  }
  return true;
}

// Blocks that are cut off from the others get a cycle of their own, and then each cycle is short.
bool has_one_cycle(const Streets& streets, Cell start) {
  Cycle cycle(streets);
  cycle.finish();
  std::size_t length = 1;
  for (Cell cell = cycle.after(start); cell != start; cell = cycle.after(cell)) {
    ++length;
  }
  return length == streets.arena().open_count();
}

}  // namespace

std::optional<Planner> Planner::for_game(const Game& game) {
  const Arena& arena = game.setup().arena;
  std::size_t first_open = 0;
  while (arena.is_wall(arena.cell(first_open))) {
    ++first_open;
  }
  const Cell block = arena.cell(first_open);
  const Streets streets(arena, block, false);
  if (!has_whole_blocks(streets) || !has_one_cycle(streets, block)) {
    return std::nullopt;
  }
  return Planner(game, block);
}

Turn Planner::choose() {
  map_.update();
  if (map_.food_count() > 0) {
    if (cycle_ && moves_to_food_ == 0) {  // it has just eaten
      moves_to_food_ = safe_moves_to_food(*cycle_).value_or(0);
      moves_to_next_plan_ = 0;
    }
    if (moves_to_next_plan_ == 0) {
      plan();
      moves_to_next_plan_ = moves_per_plan(map_.setup().arena);
    }
    --moves_to_next_plan_;
  }
  if (!cycle_) {
    return std::nullopt;
  }
  if (moves_to_food_ > 0) {
    --moves_to_food_;
  }
  return cycle_->exit(map_.pose().head);
}

void Planner::plan() {
  if (cycle_) {
    plan_on(cycle_->streets());
    return;
  }
  // The streets may run either way, and the body may fit only one.
  for (const bool reversed : {false, true}) {
    const Streets streets(map_.setup().arena, block_, reversed);
    adopt_if_better(cycle_through(streets, {}));
    plan_on(streets);
  }
}

void Planner::plan_on(Streets streets) {
  const std::vector<Step> path = cheapest_path(map_, streets);
  if (!path.empty() && (!cycle_ || std::ssize(path) < moves_to_food_)) {
    adopt_if_better(cycle_through(streets, path));
  }
}

// Early wishes come true, so the body goes first. The part of it that will be gone by the end of
// the path is left out, which gives the path more freedom.
Cycle Planner::cycle_through(const Streets& streets, const std::vector<Step>& path) const {
  Cycle cycle(streets);
  for (Cell cell = map_.pose().head; !map_.is_tail(cell); cell = map_.behind(cell)) {
    const Cell behind = map_.behind(cell);
    const Turn direction = map_.setup().direction_between(behind, cell);
    if (!direction || map_.wait(behind) < std::ssize(path)) {
      break;
    }
    cycle.wish(behind, *direction);
  }
  for (const Step& step : path) {
    cycle.wish(step.from, step.direction);
  }
  cycle.finish();
  return cycle;
}

// Nothing if following the cycle would break the invariant. Some wishes may not have come true, so
// this check alone is what keeps the snake safe.
std::optional<std::int64_t> Planner::safe_moves_to_food(const Cycle& cycle) const {
  const Cell head = map_.pose().head;
  if (!map_.may_head(cycle.exit(head))) {
    return std::nullopt;
  }
  // On the way, the head must not enter a cell before the tail has left it.
  std::int64_t moves = 0;
  for (Cell cell = head; !map_.has_food(cell);) {
    cell = cycle.after(cell);
    if (map_.wait(cell) > ++moves) {
      return std::nullopt;
    }
  }
  // At the food, what is left of today's body must lie along the cycle.
  for (Cell cell = head; !map_.is_tail(cell) && map_.wait(cell) > moves; cell = map_.behind(cell)) {
    if (cycle.after(map_.behind(cell)) != cell) {
      return std::nullopt;
    }
  }
  return moves;
}

void Planner::adopt_if_better(Cycle cycle) {
  const std::optional<std::int64_t> moves = safe_moves_to_food(cycle);
  if (moves && (!cycle_ || *moves < moves_to_food_)) {
    cycle_ = std::move(cycle);
    moves_to_food_ = *moves;
  }
}

std::vector<Cell> Planner::route() const {
  std::vector<Cell> cells{cycle_.value().after(map_.pose().head)};
  while (std::ssize(cells) <= moves_to_food_) {
    cells.push_back(cycle_.value().after(cells.back()));
  }
  return cells;
}

}  // namespace snake
