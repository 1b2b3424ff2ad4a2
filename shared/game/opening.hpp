// The autopilot's first moves on a board that is two cells wide.
//
// There the only cycle is the board's rim, and the snake starts across it. Until the whole body
// lies along the rim, a meal that makes the tail wait can shut the snake in. Afterwards it cannot
// lose.
#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"

namespace snake {

bool needs_an_opening(const Setup& setup);

// The fewest moves that lay the body along the rim or win, last move first. Nothing if there are
// none, if they would depend on food that has yet to appear, or if a million tries find none.
std::optional<std::vector<Direction>> find_opening(const Game& game);

}  // namespace snake
