// Sentences about a game, for any screen.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"

namespace snake {

// Such as "standard rules, 20x20, wrap".
std::string describe_rules(const Setup& setup);

std::string describe_goal(const Rules& rules);

// Why a game that is over has ended, such as "The snake hit a wall".
std::string_view describe_ending(const Game& game);

// Breaks the text at spaces into lines of at most this many bytes, unless one word is longer.
std::vector<std::string> wrap_words(std::string_view text, std::size_t width);

}  // namespace snake
