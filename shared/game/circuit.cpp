#include "game/circuit.hpp"

#include <algorithm>
#include <utility>

namespace snake {
namespace {

constexpr unsigned kMirrorX = 1;
constexpr unsigned kMirrorY = 2;
constexpr unsigned kTranspose = 4;
constexpr unsigned kLayouts = 8;

}  // namespace

Circuit::Circuit(const Arena& arena, unsigned layout)
    : width_(arena.width()),
      height_(arena.height()),
      lap_(arena.cell_count() / 2 * 2),
      layout_(layout) {}

// The basic shape zigzags up an even number of rows and returns down column 0. With both sides odd
// no circuit exists, so it goes up and down the top two rows, and the corner shares one position
// with the cell diagonal to it: each lap takes either.
//
//   v < < <      * v < v <
//   v > > ^      v * ^ < ^
//   v ^ < <      v > > > ^
//   > > > ^      v ^ < < <
//                > > > > ^
std::size_t Circuit::position(Cell cell) const {
  int x = (layout_ & kMirrorX) != 0 ? width_ - 1 - cell.x : cell.x;
  int y = (layout_ & kMirrorY) != 0 ? height_ - 1 - cell.y : cell.y;
  int width = width_;
  int height = height_;
  if ((layout_ & kTranspose) != 0) {
    std::swap(x, y);
    std::swap(width, height);
  }
  const int odd = height % 2;
  if (odd == 1 && x == 0 && y == 0) {
    x = y = 1;
  }
  int row = height - 1 - y;
  int along = row % 2 == 0 ? x - 1 : width - 1 - x;
  if (odd == 1 && y < 2) {
    row = height - 2;
    along = 2 * (width - 1 - x) + (x % 2 == 0 ? 1 - y : y);
  }
  return static_cast<std::size_t>((x == 0 ? y : height + row * (width - 1) + along) - odd);
}

std::size_t Circuit::distance(Cell from, Cell to) const {
  return (position(to) + lap_ - position(from) - 1) % lap_ + 1;
}

std::optional<Circuit> Circuit::fitting(const Arena& arena, std::span<const Cell> body) {
  if (arena.open_count() < arena.cell_count()) {
    return std::nullopt;
  }
  std::optional<Circuit> best;
  std::size_t shortest = SIZE_MAX;
  for (unsigned layout = 0; layout < kLayouts; ++layout) {
    const int rows = (layout & kTranspose) != 0 ? arena.width() : arena.height();
    if (rows % 2 == 1 && arena.cell_count() % 2 == 0) {
      continue;
    }
    // A body that spans a whole lap is out of order. One of two cells must not reverse either.
    const Circuit circuit(arena, layout);
    const std::size_t limit = std::min(shortest, circuit.lap_ - (body.size() == 2 ? 1 : 0));
    std::size_t span = 0;
    for (std::size_t i = 1; i < body.size() && span < limit; ++i) {
      span += circuit.distance(body[i], body[i - 1]);
    }
    if (span < limit) {
      shortest = span;
      best = circuit;
    }
  }
  return best;
}

// A shortcut leaves free cells behind the head, which only the passing tail gives back. That is
// safe if the tail never has to wait, since the head may always follow it. It saves moves while the
// snake is short; later, food falls into the gaps and costs a whole lap.
std::size_t Circuit::longest_shortcut(const Rules& rules, const Pose& pose) const {
  if (pose.pending_growth > 0 || rules.tail_waits() || food_.empty() ||
      static_cast<std::size_t>(pose.length) >= lap_ / 2) {
    return 0;
  }
  const std::size_t head = position(pose.head);
  const auto ahead = food_.lower_bound({head + 1, 0});
  const std::size_t food = ahead != food_.end() ? ahead->first : food_.begin()->first + lap_;
  return std::min(std::max<std::size_t>(distance(pose.head, pose.tail), 2) - 2, food - head);
}

Turn Circuit::best_move(const Setup& setup, const Pose& pose) const {
  const std::size_t to_tail = distance(pose.head, pose.tail);
  if (to_tail == 1 && pose.pending_growth > 0) {
    return std::nullopt;
  }
  const std::size_t reach = longest_shortcut(setup.rules, pose);
  const bool next_meal_wins = setup.is_won(pose.length + 1, 0);

  Turn best;
  std::pair<std::size_t, bool> best_merit{0, false};
  for (const Direction direction : kDirections) {
    const std::optional<Cell> next = setup.cell_beside(pose.head, direction);
    if (!next || (pose.length > 1 && direction == opposite(pose.heading))) {
      continue;
    }
    const std::size_t ahead = distance(pose.head, *next);
    if (ahead > std::max<std::size_t>(reach, 1)) {
      continue;
    }
    // Where two cells share a position, a shortcut must not land beside the food, and a meal must
    // not keep the tail in the other one.
    const bool eats = has_food(*next);
    const bool allowed = eats ? ahead < to_tail || next_meal_wins : ahead == 1 || ahead < reach;
    if (allowed && std::pair(ahead, eats) > best_merit) {
      best_merit = {ahead, eats};
      best = direction;
    }
  }
  return best;
}

Turn Circuit::choose(const Game& game) const {
  const GameState& state = game.state();
  food_.erase(place(state.head));
  if (food_.size() != state.food.size()) {
    food_.clear();
    for (const Cell food : state.food) {
      food_.insert(place(food));
    }
  }
  return best_move(game.setup(), {state.head, game.snake().tail(), state.heading, state.length,
                                  state.pending_growth});
}

// Makes the moves on a copy of the body.
std::vector<Cell> Circuit::route(const Game& game) const {
  const GameState& state = game.state();
  std::vector<Cell> trail = game.snake().segments();
  trail.resize(static_cast<std::size_t>(state.length), state.head);  // a variant may be wrong
  std::reverse(trail.begin(), trail.end());
  Pose pose{state.head, trail.front(), state.heading, state.length, state.pending_growth};
  for (std::size_t moves = 0; moves < (food_.empty() ? 1 : 2 * lap_); ++moves) {
    const Turn turn = best_move(game.setup(), pose);
    if (!turn || has_food(pose.head)) {
      break;
    }
    pose.heading = *turn;
    pose.head = game.setup().cell_beside(pose.head, *turn).value();
    trail.push_back(pose.head);
    if (pose.pending_growth > 0) {
      --pose.pending_growth;
      ++pose.length;
    }
    pose.tail = *(trail.end() - pose.length);
  }
  return {trail.begin() + state.length, trail.end()};
}

}  // namespace snake
