// Game files (*.snake): levels, recordings, lessons and test cases. See docs/game-files.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/game.hpp"
#include "game/move_list.hpp"
#include "support/error.hpp"

namespace snake {

inline constexpr int kFormatVersion = 1;
inline constexpr int kMinSide = 2;
inline constexpr int kMaxSide = 4096;
inline constexpr int kMaxCells = 4'194'304;
inline constexpr std::int64_t kMaxMoves = 100'000'000;
inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20U;

template <typename T>
struct Expected {
  T value;
  int line = 0;
};

struct Expectations {
  std::optional<Expected<Status>> status{};
  std::optional<Expected<std::int64_t>> length{};
  std::optional<Expected<std::int64_t>> score{};
  std::optional<Expected<std::vector<Cell>>> snake{};
};

struct GameFile {
  Setup setup = make_setup();
  bool has_seed = false;  // whether setup.seed was given
  FoodPlan food{};
  MoveList moves{};
  Expectations expect{};
  std::string title{};  // valid UTF-8 without control codes
  std::string name{};   // the path, for messages

  // "FILE:LINE: warning: ..." for each thing that is probably not what the author meant.
  std::vector<std::string> warnings{};
};

struct BoardSize {
  int width;
  int height;
};

// Values from the command line, which replace a file's keys of the same name.
struct Overrides {
  const RuleSet* rules = nullptr;
  std::optional<BoardSize> size{};
  std::optional<bool> wrap{};
  std::optional<std::uint64_t> seed{};
};

// These throw InputError. Paths are UTF-8 on every platform.
GameFile read_game_file(const std::string& path, const Overrides& overrides = {});
GameFile parse_game_file(std::string bytes, std::string_view name, const Overrides& overrides = {});

// The game that the flags alone describe.
GameFile default_game(const Overrides& overrides = {});

// The text of a file that reads back as the same game.
std::string format_game_file(const GameFile& file);

// One line "FILE:LINE: expected ..., but ..." for each expect- key that the game does not meet.
std::vector<std::string> unmet_expectations(const GameFile& file, const Game& game);

// One warning for each expect- key, for a game that stopped before the file's last move.
std::vector<std::string> unchecked_expectations(const GameFile& file, const Game& game);

}  // namespace snake
