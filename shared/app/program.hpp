#pragma once

#include <functional>
#include <string_view>

#include "app/modes.hpp"

namespace snake {

// All of a game's or the race's main() but choosing the variants and the mode. It reads the flags,
// calls `run`, turns any error into one line, and returns the exit status. `variant` is the game's
// one variant, or empty for the race.
int run_program(int argc, char** argv, std::string_view variant,
                const std::function<void(const Options&, GameSaver&)>& run);

}  // namespace snake
