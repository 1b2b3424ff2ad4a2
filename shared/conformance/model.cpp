#include "conformance/model.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace snake::conformance {
namespace {

bool holds(const std::vector<Cell>& cells, Cell cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

Cell offset(Direction direction) {
  return {(direction == Direction::right ? 1 : 0) - (direction == Direction::left ? 1 : 0),
          (direction == Direction::down ? 1 : 0) - (direction == Direction::up ? 1 : 0)};
}

bool cancel_out(Direction a, Direction b) {
  return offset(a).x + offset(b).x == 0 && offset(a).y + offset(b).y == 0;
}

}  // namespace

Model::Model(Setup start) : now(std::move(start)), tick_ms(now.rules.pace.first_ms) {
  look_for_win();
}

// The next body is built beside the old one, and replaces it only if the move is survived.
void Model::step(Turn turn) {
  if (status != Status::running) {
    return;
  }
  const Rules& rules = now.rules;
  Direction heading = turn.value_or(now.heading);
  if (now.body.size() > 1 && cancel_out(heading, now.heading)) {
    heading = now.heading;
  }
  const std::optional<Cell> next = ahead(heading);
  if (!next || at(*next) == Tile::wall) {
    status = Status::hit_wall;
    return;
  }

  const bool eats = at(*next) == Tile::food;
  const std::int64_t gain = eats ? rules.growth : 0;
  const std::int64_t early_gain = rules.growth_starts == GrowthStarts::now ? gain : 0;
  const bool grows = now.pending_growth + early_gain > 0;
  std::vector<Cell> body = now.body;
  if (!grows) {
    body.pop_back();
  }
  if (holds(body, *next)) {
    status = Status::hit_self;
    return;
  }
  body.insert(body.begin(), *next);

  now.body = body;
  now.heading = heading;
  now.pending_growth += gain - (grows ? 1 : 0);
  ++moves;
  if (eats) {
    now.food.erase(std::find(now.food.begin(), now.food.end(), *next));
    ++eaten;
    score += tick_ms > rules.points.fast_ms ? rules.points.normal : rules.points.fast;
    tick_ms = std::max(tick_ms - rules.pace.gain_ms, rules.pace.floor_ms);
  }
  look_for_win();
}

Tile Model::at(Cell cell) const {
  if (holds(now.body, cell)) {
    return Tile::body;
  }
  return holds(now.food, cell) ? Tile::food : now.arena.tiles()[cell];
}

std::optional<Cell> Model::ahead(Direction direction) const {
  const Cell straight{now.body[0].x + offset(direction).x, now.body[0].y + offset(direction).y};
  const auto fold = [](int value, int size) {
    if (value < 0) {
      return size - 1;
    }
    return value == size ? 0 : value;
  };
  const Cell folded{fold(straight.x, now.arena.width()), fold(straight.y, now.arena.height())};
  return folded == straight || now.rules.wrap ? std::optional(folded) : std::nullopt;
}

std::size_t Model::food_due() const {
  const bool due = status == Status::running && now.food.empty();
  return due ? std::min(now.rules.foods, empty_cells()) : 0;
}

std::size_t Model::empty_cells() const {
  return now.arena.open_count() - now.body.size() - now.food.size();
}

void Model::look_for_win() {
  const bool full = empty_cells() == 0 && now.food.empty();
  const std::int64_t promised = std::ssize(now.body) + now.pending_growth;
  if (full || promised >= now.rules.win_length.value_or(INT64_MAX)) {
    status = Status::won;
  }
}

}  // namespace snake::conformance
