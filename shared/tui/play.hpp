#pragma once

#include "tui/look.hpp"
#include "tui/session.hpp"

namespace snake {

struct Appearance {
  Theme theme = Theme::standard;
  bool ascii = false;
};

// Plays in the terminal until the player quits, and then closes the session.
// Throws console::NoTerminal.
void play(Session& session, const Appearance& appearance);

}  // namespace snake
