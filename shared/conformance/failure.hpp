// What a variant got wrong, and how to tell its author.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gamefile/gamefile.hpp"

namespace snake::conformance {

enum class Rule : std::uint8_t {
  start,
  order,
  move,
  grow,
  tile,
  tail,
  invariant,
  outcome,
  independent,
  food_on_empty,
  food_distinct,
  food_uniform,
  food_seeded,
  leak,
};

std::string_view text_of(Rule rule);

// Whether a variant must already know its own body. The first stages let at() overlook it and
// never call tail(), so that a snake that moves and grows well earns those marks.
enum class Collisions : std::uint8_t { ignored, checked };

// A board as someone sees it.
struct View {
  Grid<Tile> tiles;
  std::optional<Cell> head{};
};

struct Failure {
  Rule rule;
  std::string detail;

  // The rest is there if the rule was broken in a game, whose last move is the first wrong one.
  std::optional<GameFile> game{};
  std::string call{};  // what that move asked of the variant
  std::optional<View> before{};
  std::optional<View> expected{};
  std::optional<View> actual{};

  Cell cell{};                         // that at() was asked about, if the rule is `tile`
  const void* leaked_block = nullptr;  // one of them, if the rule is `leak`
};

using Verdict = std::optional<Failure>;  // nothing if all is well

// The rule, the first wrong move and the boards side by side.
std::string describe(const Failure& failure);

// The line "When: ..." for a game's last move, and what that move asks of the variant if it is
// known.
std::string describe_moment(const GameFile& game, std::string_view call = "");

// "3,1 2,1 1,1", with the middle of a long list left out.
std::string list_cells(std::span<const Cell> cells);

std::string_view name_of(Tile tile);

}  // namespace snake::conformance
