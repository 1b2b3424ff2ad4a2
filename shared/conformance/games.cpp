#include "conformance/games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace snake::conformance {
namespace {

int between(Rng& rng, int low, int high) {
  const int choices = high - low + 1;
  return low + static_cast<int>(rng.below(static_cast<std::size_t>(choices)));
}

bool one_in(Rng& rng, std::size_t cases) { return rng.below(cases) == 0; }

Cell any_cell(const Arena& arena, Rng& rng) { return arena.cell(rng.below(arena.cell_count())); }

Direction any_direction(Rng& rng) { return kDirections[rng.below(kDirections.size())]; }

// Dealt food is a list of random cells, long enough to fill the board many times over.
GameFile with_food(const Setup& setup, Food food, Rng& rng) {
  GameFile file{.setup = setup, .food = {FoodPlan::Kind::none}};
  if (food == Food::chosen_by_variant) {
    file.food.kind = FoodPlan::Kind::random;
    file.setup.seed = rng.below(1'000'000);
  } else if (food == Food::dealt) {
    file.food.kind = FoodPlan::Kind::listed;
    file.food.list.resize(64 * setup.arena.cell_count());
    for (ListedFood& listed : file.food.list) {
      listed = {any_cell(setup.arena, rng)};
    }
  }
  return file;
}

Setup random_setup(int largest_side, Food food, Rng& rng) {
  Rules rules = rule_sets()[rng.below(rule_sets().size())].rules;
  rules.wrap = one_in(rng, 3);
  rules.growth = one_in(rng, 2) ? 1 : between(rng, 0, 3);
  rules.growth_starts = one_in(rng, 2) ? GrowthStarts::now : GrowthStarts::next;
  rules.foods = 1 + rng.below(5);
  if (one_in(rng, 8)) {
    rules.win_length = between(rng, 2, 20);
  }
  const int width = between(rng, kMinSide, largest_side);
  const int height = between(rng, kMinSide, largest_side);
  Setup setup{.rules = rules, .arena = Arena(width, height), .body = {}};
  setup.pending_growth = food == Food::none ? 0 : between(rng, 0, 2);

  // The body is a random walk from its tail.
  setup.body = {any_cell(setup.arena, rng)};
  const auto is_free = [&](Cell cell) {
    return std::count(setup.body.begin(), setup.body.end(), cell) == 0;
  };
  for (int tries = between(rng, 0, 2 * largest_side); tries > 0; --tries) {
    const Direction direction = any_direction(rng);
    if (const auto next = setup.cell_beside(setup.body.front(), direction);
        next && is_free(*next)) {
      setup.body.insert(setup.body.begin(), *next);
      setup.heading = direction;
    }
  }
  for (int tries = between(rng, 0, width * height / 6); tries > 0; --tries) {
    if (const Cell cell = any_cell(setup.arena, rng); is_free(cell)) {
      setup.arena.add_wall(cell);
    }
  }
  return setup;
}

// A direction that the snake survives, most often towards food, or nothing if there is none.
Turn steer(const Model& model, Collisions collisions, Rng& rng) {
  const Setup& now = model.now;
  const bool hungry = !now.food.empty() && !one_in(rng, 4);
  const bool may_chase_tail = collisions == Collisions::checked && now.pending_growth == 0;
  Turn best;
  int lowest = 0;
  for (const Direction direction : kDirections) {
    const std::optional<Cell> next = model.ahead(direction);
    if (!next || (now.body.size() > 1 && direction == opposite(now.heading))) {
      continue;
    }
    const Tile tile = model.at(*next);
    if (tile == Tile::wall ||
        (tile == Tile::body && !(may_chase_tail && next == now.body.back()))) {
      continue;
    }
    int price = between(rng, 0, 9);
    if (hungry) {
      price += 10 * (std::abs(next->x - now.food[0].x) + std::abs(next->y - now.food[0].y));
    }
    if (!best || price < lowest) {
      best = direction;
      lowest = price;
    }
  }
  return best;
}

Verdict wander(const Subject& subject, const Setup& setup, Style style, int moves, Rng& rng) {
  Referee referee(subject, with_food(setup, style.food, rng), style.collisions);
  const bool reckless = style.collisions == Collisions::checked;
  for (int move = 0; move < moves && referee.running(); ++move) {
    Turn turn = steer(referee.model(), style.collisions, rng);
    if (!turn && !reckless) {
      break;
    }
    if (reckless && one_in(rng, 25)) {
      turn = one_in(rng, 4) ? Turn() : any_direction(rng);
    }
    referee.step(turn);
  }
  if (!referee.running()) {
    referee.step(any_direction(rng));  // must be ignored
  }
  return referee.verdict();
}

}  // namespace

Verdict play_random_games(const Subject& subject, Style style, int count) {
  Rng rng(subject.seed);
  Verdict verdict;
  for (int game = 0; game < count && !verdict; ++game) {
    const int largest_side = 3 + 6 * game / count;
    verdict = wander(subject, random_setup(largest_side, style.food, rng), style, 60, rng);
  }
  return verdict;
}

Verdict play_rule_sets(const Subject& subject, Style style) {
  Rng rng(subject.seed);
  for (const RuleSet& set : rule_sets()) {
    if (Verdict verdict = wander(subject, make_setup(set), style, 300, rng)) {
      return verdict;
    }
  }
  return {};
}

// To and fro along the rows, and back up the first column.
std::vector<Cell> tour(int width, int height) {
  std::vector<Cell> cells;
  for (int y = 0; y < height; ++y) {
    for (int x = 1; x < width; ++x) {
      cells.push_back({y % 2 == 0 ? x : width - x, y});
    }
  }
  for (int y = height - 1; y >= 0; --y) {
    cells.push_back({0, y});
  }
  return cells;
}

Setup setup_on_tour(int width, int height, std::size_t length) {
  const std::vector<Cell> cells = tour(width, height);
  Setup setup{.rules = rule_sets().front().rules,
              .arena = Arena(width, height),
              .body = {cells.rend() - static_cast<std::ptrdiff_t>(length), cells.rend()}};
  if (length > 1) {
    setup.heading = *setup.direction_between(setup.body[1], setup.body[0]);
  }
  return setup;
}

Verdict play_tour(const Subject& subject, const Setup& setup, Style style, int moves) {
  Rng rng(subject.seed);
  const std::vector<Cell> cells = tour(setup.arena.width(), setup.arena.height());
  Referee referee(subject, with_food(setup, style.food, rng), style.collisions);
  for (std::size_t next = setup.body.size(); moves > 0 && referee.running(); --moves, ++next) {
    const Cell head = referee.model().now.body.front();
    referee.step(setup.direction_between(head, cells[next % cells.size()]));
  }
  const std::size_t length = referee.model().now.body.size();
  if (!referee.verdict() && style.food != Food::none && length != cells.size()) {
    return Failure{Rule::outcome,
                   fmt::format("the tour ended with {} of {} cells filled", length, cells.size())};
  }
  return referee.verdict();
}

}  // namespace snake::conformance
