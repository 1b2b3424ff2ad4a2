#pragma once

#include "console/canvas.hpp"
#include "game/game.hpp"
#include "tui/look.hpp"

namespace snake {

// The board with its border.
console::Size board_size(const Arena& arena, const Look& look);

// The body is drawn from the variant's own segments().
console::Canvas draw_board(const Game& game, const Look& look);

}  // namespace snake
