#pragma once

#include <optional>
#include <span>

#include "console/canvas.hpp"
#include "game/game.hpp"
#include "tui/look.hpp"

namespace snake {

// The board with its border.
console::Size board_size(const Arena& arena, const Look& look);

// The columns and rows of that picture which are on the screen.
struct Viewport {
  int left;
  int top;
  console::Size size;
};

// The whole board if it fits in `room`, or else the part around the head.
Viewport viewport_for(const Game& game, const Look& look, console::Size room);

// The body is drawn from the variant's own segments(). `headings` is the game's moves so far, which
// tell how the head entered the cell that is now the tail. An edge beyond which the board goes on
// is a line of ~, and food that is out of sight is drawn on it.
console::Canvas draw_board(const Game& game, const Look& look,
                           std::span<const Direction> headings = {},
                           std::span<const Cell> route = {}, std::optional<Viewport> viewport = {});

// A game before its first move and its first random food.
console::Canvas draw_board(const Setup& setup, const Look& look);

}  // namespace snake
