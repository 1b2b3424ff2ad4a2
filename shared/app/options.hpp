#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gamefile/levels.hpp"
#include "tui/look.hpp"

namespace snake {

struct Options {
  std::optional<std::string> file;
  const Level* level = nullptr;
  Overrides overrides;
  Theme theme = Theme::standard;
  std::optional<int> tick_ms;
  bool ascii = false;
  bool autopilot = false;
  bool xray = false;
  bool paused = false;
  bool headless = false;
  std::optional<std::string> record;
  std::int64_t max_moves = INT64_MAX;

  // The race alone has these.
  std::optional<std::string> with;
  std::optional<std::string> html;
  std::int64_t from = 0;
  std::optional<std::int64_t> to;
};

// `variant` is the game's one variant, or empty for the race.
std::string program_name(std::string_view variant);

// Returns nothing once it has printed the help or the version. Throws InputError.
std::optional<Options> parse_options(std::vector<std::string> arguments, std::string_view variant);

// The game that the options describe, with a new random seed if it needs one. Throws InputError.
GameFile load_game(const Options& options);

// Gives a game without a seed of its own a new one.
void reseed(GameFile& file);

}  // namespace snake
