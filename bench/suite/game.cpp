// game/: one whole autopilot game on the standard board, the same recording on every variant.
#include "game/game.hpp"

#include <stdexcept>

#include "core/variant.hpp"
#include "game/autopilot.hpp"
#include "suite/points.hpp"

namespace snake::bench {
namespace {

struct Recording {
  std::vector<Direction> moves;
  FoodPlan food{.kind = FoodPlan::Kind::listed};
};

Recording record_game() {
  Recording recording;
  PlannedFood food;
  Game game(make_setup(), find_variant("ring", Build::plain).make, food);
  Autopilot pilot(game);
  while (game.running()) {
    if (std::cmp_equal(recording.food.list.size(), game.state().eaten)) {
      recording.food.list.push_back({game.state().food.front(), game.state().moves});
    }
    recording.moves.push_back(pilot.choose());
    game.step(recording.moves.back());
  }
  return recording;
}

// The variant chooses each food in its own way and pays for that, but the recorded one is used.
void replay(const Recording& recording, const Variant& variant) {
  PlannedFood food(recording.food);
  Game game(make_setup(), variant.make, food);
  for (const Direction move : recording.moves) {
    game.step(move);
  }
  if (game.state().status != Status::won) {
    throw std::runtime_error("the recorded game was not won");
  }
}

}  // namespace

void add_game_points(const Scope& scope, std::vector<Point>& points) {
  const Arena arena = make_setup().arena;
  for (const std::string& name : scope.variants()) {
    const auto prepare = [name]() -> Loop {
      return [&variant = find_variant(name, Build::plain),
              recording = record_game()](benchmark::State& state) {
        while (state.KeepRunning()) {
          replay(recording, variant);
        }
        state.counters["moves"] = static_cast<double>(recording.moves.size());
      };
    };
    points.push_back({"game", name, board_name(arena.width()), arena.cell_count(), prepare});
  }
}

}  // namespace snake::bench
