#pragma once

#include <string>
#include <string_view>

#include "core/variant.hpp"
#include "game/autopilot.hpp"
#include "gamefile/gamefile.hpp"

namespace snake {

// A game that the autopilot steers, after the file's moves.
struct PlayedGame {
  explicit PlayedGame(const GameFile& file, std::string_view variant = "ring")
      : food(file.food), game(file.setup, find_variant(variant, Build::plain), food) {
    for (const Turn turn : file.moves) {
      game.step(turn);
    }
    food.take_over();
  }
  explicit PlayedGame(const std::string& text) : PlayedGame(parse_game_file(text, "test.snake")) {}

  GameState to_the_end() {
    while (game.running() && !pilot.is_stuck()) {
      game.step(pilot.choose());
    }
    return game.state();
  }

  PlannedFood food;
  Game game;
  Autopilot pilot{game};
};

}  // namespace snake
