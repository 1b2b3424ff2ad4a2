// Exact counts of reads and writes, from a variant's counted build. Nothing here is timed, so the
// figures are the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/variant.hpp"
#include "replay/combination.hpp"
#include "suite/scope.hpp"

namespace snake::bench {

// Reads and writes, by the job that they do. The upkeep of a grid or an index is part of the move.
// The checks that a search for food makes are part of the food.
struct Work {
  double check = 0;
  double move = 0;
  double food = 0;
};

struct WorkAtLength {
  std::size_t length;
  Work step;  // a move into an empty cell
  Work meal;  // a move onto food, with the growth and the next food
};

// For a combination on the standard board, from a short snake to one that nearly fills it.
std::vector<WorkAtLength> work_by_length(std::string_view name);

struct GameWork {
  std::int64_t moves = 0;
  std::int64_t meals = 0;
  Work total{};
  Cost cost{};
};

// The game of `./run race --autopilot --seed 0`.
GameWork work_of_game(std::string_view name, Board board = kStandardBoard);

// The mean reads and writes per food of choose_food(), which leaves luck out.
double work_of_choosing(const Snake& counted, const Combination& choice, std::size_t batch = 1);

// Null for a baseline that has only a plain build.
const Variant* counted_build(std::string_view name);

template <typename Call>
Cost cost_of(Call call) {
  Cost cost;
  {
    const Meter meter(cost);
    call();
  }
  return cost;
}

}  // namespace snake::bench
