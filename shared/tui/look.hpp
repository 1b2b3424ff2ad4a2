#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "console/screen.hpp"
#include "game/rules.hpp"

namespace snake {

// How one cell is drawn. Where a cell is one column wide, only the first character is used.
struct Sprite {
  std::string_view text;
  console::Style style{};
};

struct Look {
  int columns;  // of the terminal, for one cell
  Sprite body;
  std::array<Sprite, 4> head;  // by Direction
  Sprite food;
  Sprite wall;

  // A border of lines: across, down, then the corners in reading order. If there is none, the
  // border is made of walls.
  std::array<std::string_view, 6> lines{};

  // If there are any, the body shows its path, in stripes of these styles. If not, every segment is
  // drawn as `body`.
  std::span<const console::Style> shades{};
};

enum class Theme : std::uint8_t { standard, classic };

// The standard theme is all ASCII, so it does not depend on how wide a terminal draws symbols. A
// classic look falls back to ASCII unless they are known to be narrow.
Look look_for(const Rules& rules, Theme theme = Theme::standard, console::Abilities abilities = {});

// The same look at one column per cell, for when the window has no room for two.
Look narrowed(Look look);

// The styles of the text around the board.
namespace ink {

inline constexpr console::Style kStrong{.bold = true};
inline constexpr console::Style kFaint{.text = console::Color::grey};
inline constexpr console::Style kAccent{.text = console::Color::green, .bold = true};
inline constexpr console::Style kWarning{.text = console::Color::red, .bold = true};
inline constexpr console::Style kRead{console::Color::black, console::Color::cyan};
inline constexpr console::Style kWritten{console::Color::black, console::Color::bright_yellow};
inline constexpr console::Style kAlarm{console::Color::bright_white, console::Color::red, true};
inline constexpr console::Style kCheer{console::Color::black, console::Color::bright_yellow};
inline constexpr console::Style kRoute{.text = console::Color::bright_magenta};

}  // namespace ink
}  // namespace snake
