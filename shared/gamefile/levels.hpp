// The levels that are built into the programs.
#pragma once

#include <span>
#include <string_view>

#include "gamefile/gamefile.hpp"

namespace snake {

struct Level {
  std::string_view name;   // for --level, such as "four-rooms"
  std::string_view title;  // such as "Four rooms"
  std::string_view idea;   // one sentence of at most 76 characters
  std::string_view text;   // a game file
};

// The easiest comes first. Each fits a terminal of 80x24.
std::span<const Level> levels();

// By its name, or by its number from 1. Throws InputError, which lists the names.
const Level& find_level(std::string_view name);

// Null after the last.
const Level* level_after(const Level& level);

// The game has no seed, unless the overrides give one. Throws InputError if they do not fit it.
GameFile load_level(const Level& level, const Overrides& overrides = {});

}  // namespace snake
