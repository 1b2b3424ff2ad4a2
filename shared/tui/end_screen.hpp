#pragma once

#include "console/canvas.hpp"
#include "tui/board_view.hpp"
#include "tui/session.hpp"

namespace snake {

inline constexpr int kEndScreenColumns = 34;

// Draws the box for a game that is over, on a canvas that has the board at its top left. It goes
// below the board if there is room. If not, a win covers the board's middle, and a crash covers the
// half that the head is not in.
void draw_end_screen(console::Canvas& canvas, const Viewport& viewport, const Session& session);

}  // namespace snake
