// Looks for a simpler game that fails in the same way: fewer moves, a shorter snake, a smaller
// board.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "conformance/referee.hpp"

namespace snake::conformance {

// Plays a game. If it fails in the same way, returns it up to the move that failed.
using FailsAgain = std::function<std::optional<GameFile>(const GameFile&)>;

GameFile shrink_game(GameFile game, const FailsAgain& fails_again);

}  // namespace snake::conformance
