#pragma once

#include <algorithm>
#include <tuple>

#include "gamefile/gamefile.hpp"

namespace snake {

// Whether two files agree in all but their names and line numbers.
inline bool same_game(const GameFile& a, const GameFile& b) {
  const auto facts = [](const GameFile& file) {
    const auto value = [](const auto& line) {
      return line ? std::optional(line->value) : std::nullopt;
    };
    const Setup& setup = file.setup;
    const Rules& rules = setup.rules;
    const auto& tiles = setup.arena.tiles().values();
    return std::tuple(rules.name, rules.growth, rules.growth_starts, rules.foods, rules.win_length,
                      rules.wrap, setup.arena.width(), std::vector(tiles.begin(), tiles.end()),
                      setup.body, setup.heading, setup.pending_growth, setup.food, setup.seed,
                      file.has_seed, file.food.kind, file.moves, file.title,
                      value(file.expect.status), value(file.expect.length),
                      value(file.expect.score), value(file.expect.snake));
  };
  const auto same_food = [](const ListedFood& first, const ListedFood& second) {
    return first.cell == second.cell && first.move == second.move;
  };
  return facts(a) == facts(b) && std::equal(a.food.list.begin(), a.food.list.end(),
                                            b.food.list.begin(), b.food.list.end(), same_food);
}

}  // namespace snake
