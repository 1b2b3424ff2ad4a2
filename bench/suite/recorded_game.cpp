#include "suite/recorded_game.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include "core/variant.hpp"
#include "game/autopilot.hpp"

namespace snake::bench {
namespace {

// The autopilot cannot fill every board, and its last move may then be fatal. That one is left out.
RecordedGame record_game(Board board) {
  RecordedGame recorded{make_setup(rule_sets().front().rules, board.width, board.height)};
  PlannedFood food;
  Game game(recorded.setup, find_variant("ring", Build::plain), food);
  Autopilot pilot(game);
  while (game.running() && !pilot.is_stuck()) {
    if (std::cmp_equal(recorded.food.list.size(), game.state().eaten)) {
      recorded.food.list.push_back({game.state().food.front(), game.state().moves});
    }
    recorded.moves.push_back(pilot.choose());
    game.step(recorded.moves.back());
  }
  recorded.moves.resize(static_cast<std::size_t>(game.state().moves));
  recorded.meals = game.state().eaten;
  return recorded;
}

}  // namespace

void RecordedGame::require_same_ending(const Game& replay) const {
  if (replay.state().moves != std::ssize(moves) || replay.state().eaten != meals) {
    throw std::runtime_error("the recorded game ended differently");
  }
}

const RecordedGame& recorded_game(Board board) {
  static std::map<std::string, RecordedGame> games;
  if (!games.contains(board.name())) {
    games.emplace(board.name(), record_game(board));
  }
  return games.at(board.name());
}

}  // namespace snake::bench
