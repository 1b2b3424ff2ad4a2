#include "game/pathfinder.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace snake {
namespace {

constexpr std::size_t kFoodsTried = 8;
constexpr std::int64_t kLargestMargin = 12;
constexpr std::size_t kCellsSearchedAMove = 10'000;

}  // namespace

Pathfinder::Pathfinder(const Game& game)
    : game_(game), marks_(game.setup().arena.width(), game.setup().arena.height()) {}

Direction Pathfinder::choose() {
  if (path_.empty()) {
    const GameState& state = game_.state();
    const Pose pose{game_.snake().segments(), state.heading, state.pending_growth};
    for (const Cell food : state.food) {
      marks_[food].food = true;
    }
    if (rest_ > 0) {
      --rest_;
    } else if (!state.food.empty()) {
      find_path(pose);
    }
    if (path_.empty()) {
      path_ = {play_for_time(pose)};
    }
    for (const Cell food : state.food) {
      marks_[food].food = false;
    }
  }
  const Direction next = path_.back();
  path_.pop_back();
  return next;
}

// Starts a search. Numbering the searches saves clearing the grid for each.
void Pathfinder::lay_body(const Pose& pose) {
  ++search_;
  std::int64_t moves = std::ssize(pose.body) + pose.pending_growth;
  for (const Cell cell : pose.body) {
    marks_[cell].laid_in = search_;
    marks_[cell].free_at = moves--;
  }
  marks_[pose.body.front()].seen_in = search_;
  queue_ = {{pose.body.front(), 0}};
}

std::int64_t Pathfinder::free_at(Cell cell) const {
  return marks_[cell].laid_in == search_ ? marks_[cell].free_at : 0;
}

// The adjacent cell, unless it is a wall, already seen, or behind a snake that cannot reverse.
std::optional<Cell> Pathfinder::open_cell_beside(const Pose& pose, Visit from,
                                                 Direction direction) const {
  const std::optional<Cell> next = game_.setup().cell_beside(from.cell, direction);
  const bool has_neck = pose.body.size() > 1;
  if (!next || game_.setup().arena.is_wall(*next) || marks_[*next].seen_in == search_ ||
      (from.move == 0 && has_neck && direction == opposite(pose.heading))) {
    return std::nullopt;
  }
  return next;
}

// Only the last of the moves may end on food.
Pathfinder::Pose Pathfinder::after(Pose pose, std::span<const Direction> moves) const {
  const Rules& rules = game_.setup().rules;
  std::vector<Cell>& cells = pose.body;
  std::size_t length = cells.size();
  std::reverse(cells.begin(), cells.end());
  for (const Direction direction : moves) {
    cells.push_back(game_.setup().cell_beside(cells.back(), direction).value());
    const std::int64_t growth = marks_[cells.back()].food ? rules.growth : 0;
    const bool now = rules.growth_starts == GrowthStarts::now;
    if (pose.pending_growth + (now ? growth : 0) > 0) {
      --pose.pending_growth;
      ++length;
    }
    pose.pending_growth += growth;
    pose.heading = direction;
  }
  std::reverse(cells.begin(), cells.end());
  cells.resize(length);
  return pose;
}

bool Pathfinder::has_won(const Pose& pose) const {
  return game_.setup().is_won(std::ssize(pose.body), pose.pending_growth);
}

// A breadth-first search, in which a body cell opens on the move that the tail leaves it.
void Pathfinder::find_path(const Pose& pose) {
  std::vector<std::vector<Direction>> paths;  // each has its last move first
  const std::size_t wanted = std::min(kFoodsTried, game_.state().food.size());
  lay_body(pose);
  for (std::size_t i = 0; i < queue_.size() && paths.size() < wanted; ++i) {
    const Visit from = queue_[i];
    if (marks_[from.cell].food) {
      std::vector<Direction>& path = paths.emplace_back();
      for (Cell cell = from.cell; cell != pose.body.front();) {
        path.push_back(marks_[cell].entered_by);
        cell = game_.setup().cell_beside(cell, opposite(path.back())).value();
      }
      continue;
    }
    for (const Direction direction : kDirections) {
      const std::optional<Cell> next = open_cell_beside(pose, from, direction);
      if (next && free_at(*next) <= from.move + 1) {
        marks_[*next].seen_in = search_;
        marks_[*next].entered_by = direction;
        queue_.push_back({*next, from.move + 1});
      }
    }
  }
  const std::size_t searched = queue_.size();
  const Rules& rules = game_.setup().rules;
  for (std::vector<Direction>& path : paths) {
    // The next food may fall on the way to the tail, and keep the tail waiting again.
    Pose fed = after(pose, std::vector(path.rbegin(), path.rend()));
    const bool wins = has_won(fed);
    fed.pending_growth += rules.tail_waits() ? std::min(2 * rules.growth, kLargestMargin) : 0;
    if (wins || moves_to_safety(fed)) {
      path_ = std::move(path);
      return;
    }
  }
  rest_ = searched / kCellsSearchedAMove;
}

// The moves until the head can follow its own tail, or nothing if it is shut in.
// Afterwards queue_ holds the cells that it can reach.
std::optional<std::int64_t> Pathfinder::moves_to_safety(const Pose& pose) {
  lay_body(pose);
  std::int64_t wait = pose.body.size() == 1 ? pose.pending_growth : INT64_MAX;
  for (std::size_t i = 0; i < queue_.size(); ++i) {
    const Visit from = queue_[i];
    for (const Direction direction : kDirections) {
      const std::optional<Cell> next = open_cell_beside(pose, from, direction);
      if (!next) {
        continue;
      }
      const std::int64_t opens = free_at(*next);
      if (opens == 0) {
        marks_[*next].seen_in = search_;
        queue_.push_back({*next, from.move + 1});
      } else if (*next == pose.body.back()) {
        if (opens <= from.move + 1) {
          return from.move + 1;
        }
        wait = opens;
      }
    }
    // With room to spare, the snake can dawdle until its tail moves again.
    if (wait <= std::ssize(queue_) / 4) {
      return wait;
    }
  }
  return std::nullopt;
}

// Prefers a safe move that takes the long way to the tail, which opens up room. Failing that, the
// move with the most room. A little chance keeps it from circling for ever.
Direction Pathfinder::play_for_time(const Pose& pose) {
  Direction best = pose.heading;
  std::pair<bool, std::int64_t> best_merit{false, -1};
  for (const Direction direction : kDirections) {
    lay_body(pose);
    const std::optional<Cell> next = open_cell_beside(pose, queue_.front(), direction);
    if (!next || free_at(*next) > 1) {
      continue;
    }
    const Pose moved = after(pose, {&direction, 1});
    if (has_won(moved)) {
      return direction;
    }
    const std::optional<std::int64_t> moves = moves_to_safety(moved);
    const auto chance = static_cast<std::int64_t>(rng_.below(4));
    const std::pair merit{moves.has_value(), moves ? *moves + chance : std::ssize(queue_)};
    if (merit > best_merit) {
      best_merit = merit;
      best = direction;
    }
  }
  return best;
}

}  // namespace snake
