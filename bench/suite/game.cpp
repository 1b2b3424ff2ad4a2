// game/: one whole autopilot game, the same recording on every combination.
#include "replay/combination.hpp"
#include "suite/counts.hpp"
#include "suite/points.hpp"
#include "suite/recorded_game.hpp"
#include "suite/slowest.hpp"

namespace snake::bench {
namespace {

Loop prepare_replay(const Variant& variant, const RecordedGame& recorded) {
  return [&variant, &recorded](benchmark::State& state) {
    while (state.KeepRunning()) {
      PlannedFood food(recorded.food);
      Game game(recorded.setup, variant, food);
      game.play(recorded.moves);
      recorded.require_same_ending(game);
    }
  };
}

// The longest that a player would wait for one move, with its meal.
double slowest_step(const Variant& variant, const RecordedGame& recorded) {
  SlowestCall slowest(recorded.moves.size());
  for (int round = 0; round < SlowestCall::kRounds; ++round) {
    PlannedFood food(recorded.food);
    Game game(recorded.setup, variant, food);
    for (std::size_t i = 0; i < recorded.moves.size(); ++i) {
      slowest.time(i, [&] { game.step(recorded.moves[i]); });
    }
  }
  return slowest.nanoseconds();
}

Counters count_game(const Variant& variant, Board board) {
  const RecordedGame& recorded = recorded_game(board);
  Counters counters{{"moves", static_cast<double>(recorded.moves.size())},
                    {"meals", static_cast<double>(recorded.meals)},
                    {"slowest_ns", slowest_step(variant, recorded)}};
  const GameWork work =
      counted_build(variant.name) == nullptr ? GameWork{} : work_of_game(variant.name, board);
  if (work.cost.accesses() > 0) {
    counters.insert({{"reads", static_cast<double>(work.cost.reads)},
                     {"writes", static_cast<double>(work.cost.writes)},
                     {"check_accesses", work.total.check},
                     {"move_accesses", work.total.move},
                     {"food_accesses", work.total.food}});
  }
  return counters;
}

}  // namespace

void add_game_points(const Scope& scope, std::vector<Point>& points) {
  const Board board = scope.board.value_or(kStandardBoard);
  if (board.cells() > kMostCellsForGame) {
    return;
  }
  std::vector<std::string> names;
  for (const Combination& combination : combinations()) {
    names.push_back(combination.name);
  }
  for (const std::string& name : scope.variants(names)) {
    const Variant& variant = find_variant(name, Build::plain);
    points.push_back({"game", name, board.name(), board.cells(),
                      [&variant, board] { return prepare_replay(variant, recorded_game(board)); },
                      [&variant, board] { return count_game(variant, board); }});
  }
}

}  // namespace snake::bench
