#include "game/opening.hpp"

#include <algorithm>
#include <utility>

namespace snake {
namespace {

constexpr std::int64_t kMostTries = 1'000'000;

Cell clockwise_of(Cell cell, const Arena& arena) {
  if (cell.y == 0 && cell.x < arena.width() - 1) {
    return neighbour(cell, Direction::right);
  }
  if (cell.x == arena.width() - 1 && cell.y < arena.height() - 1) {
    return neighbour(cell, Direction::down);
  }
  return neighbour(cell, cell.x > 0 ? Direction::left : Direction::up);
}

// Tries every way of one move, then of two, and so on.
class OpeningSearch {
 public:
  explicit OpeningSearch(const Game& game)
      : setup_(game.setup()),
        has_food_(setup_.arena.width(), setup_.arena.height()),
        entered_at_(setup_.arena.width(), setup_.arena.height()) {
    const GameState& state = game.state();
    for (const Cell food : state.food) {
      has_food_[food] = true;
    }
    std::vector<Cell> body = game.snake().segments();
    std::erase_if(
        body, [&](Cell cell) { return !setup_.arena.contains(cell); });  // a variant may be wrong
    start_ = {state.head, state.heading, state.length, state.pending_growth, state.food.size()};
    for (auto cell = body.rbegin(); cell != body.rend(); ++cell) {
      start_.enter(*cell, setup_.arena);
      entered_at_[*cell] = start_.time;
    }
  }

  std::optional<std::vector<Direction>> run() {
    for (int depth = 0; tries_ < kMostTries && (depth == 0 || std::exchange(could_go_on_, false));
         ++depth) {
      if (reaches_the_rim(start_, depth)) {
        return moves_;
      }
    }
    return std::nullopt;
  }

 private:
  struct Position {
    Cell head;
    Direction heading;
    std::int64_t length;
    std::int64_t pending_growth;
    std::size_t foods;
    std::int64_t time = 0;       // the body is the cells with the newest times
    std::int64_t clockwise = 0;  // how many of the latest moves went that way round the rim
    std::int64_t anticlockwise = 0;

    void enter(Cell next, const Arena& arena) {
      clockwise = time > 0 && clockwise_of(head, arena) == next ? clockwise + 1 : 0;
      anticlockwise = time > 0 && clockwise_of(next, arena) == head ? anticlockwise + 1 : 0;
      head = next;
      ++time;
    }
  };

  // Nothing if the move is impossible or fatal.
  std::optional<Position> after(Position now, Direction move) const {
    const std::optional<Cell> next = setup_.cell_beside(now.head, move);
    if (!next || (move == opposite(now.heading) && now.length > 1)) {
      return std::nullopt;
    }
    const std::int64_t meal = has_food_[*next] ? setup_.rules.growth : 0;
    const bool grows =
        now.pending_growth > 0 || (meal > 0 && setup_.rules.growth_starts == GrowthStarts::now);
    now.length += grows ? 1 : 0;
    now.pending_growth += meal - (grows ? 1 : 0);
    now.foods -= has_food_[*next] ? 1U : 0U;
    now.heading = move;
    now.enter(*next, setup_.arena);
    return entered_at_[*next] > now.time - now.length ? std::nullopt : std::optional(now);
  }

  bool reaches_the_rim(const Position& now, int depth) {
    if (std::max(now.clockwise, now.anticlockwise) >= now.length - 1 ||
        setup_.is_won(now.length, now.pending_growth)) {
      return true;
    }
    if ((now.foods == 0 && start_.foods > 0) || ++tries_ > kMostTries) {
      return false;
    }
    if (depth == 0) {
      could_go_on_ = true;
      return false;
    }
    for (const Direction move : kDirections) {
      if (const std::optional<Position> next = after(now, move)) {
        const bool had_food = std::exchange(has_food_[next->head], false);
        const std::int64_t old_time = std::exchange(entered_at_[next->head], next->time);
        if (reaches_the_rim(*next, depth - 1)) {
          moves_.push_back(move);
          return true;
        }
        has_food_[next->head] = had_food;
        entered_at_[next->head] = old_time;
      }
    }
    return false;
  }

  const Setup& setup_;
  Grid<bool> has_food_;
  Grid<std::int64_t> entered_at_;
  Position start_{};
  std::vector<Direction> moves_;
  std::int64_t tries_ = 0;
  bool could_go_on_ = false;  // some way was cut short by the depth
};

}  // namespace

bool needs_an_opening(const Setup& setup) {
  const Arena& arena = setup.arena;
  return std::min(arena.width(), arena.height()) == 2 && arena.open_count() == arena.cell_count() &&
         setup.rules.tail_waits();
}

std::optional<std::vector<Direction>> find_opening(const Game& game) {
  return OpeningSearch(game).run();
}

}  // namespace snake
