#pragma once

#include <span>

#include "console/canvas.hpp"
#include "game/game.hpp"
#include "tui/look.hpp"

namespace snake {

// The board with its border.
console::Size board_size(const Arena& arena, const Look& look);

// The body is drawn from the variant's own segments(). `headings` is the game's moves so far, which
// tell how the head entered the cell that is now the tail.
console::Canvas draw_board(const Game& game, const Look& look,
                           std::span<const Direction> headings = {},
                           std::span<const Cell> route = {});

// A game before its first move and its first random food.
console::Canvas draw_board(const Setup& setup, const Look& look);

}  // namespace snake
