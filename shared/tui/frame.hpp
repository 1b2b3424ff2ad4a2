#pragma once

#include <span>
#include <string>

#include "console/canvas.hpp"
#include "tui/look.hpp"
#include "tui/session.hpp"

namespace snake {

// The smallest window to play in, with any open panel. It is never larger than 80x24, because a
// large board scrolls.
console::Size size_needed(const Session& session, const Look& look);

bool fits(console::Size needed, console::Size window);

// The whole screen: the scores above, the board and a panel beside it, and a line of status below.
// In a window that is too small, it says what size is needed instead. `printed` is the last lines
// that the variant printed.
console::Canvas draw_frame(const Session& session, const Look& look, console::Size window,
                           std::span<const std::string> printed = {});

}  // namespace snake
