// The colours of charts. An SVG file has the light shades, and a dark page swaps in the others.
#pragma once

#include <array>
#include <string_view>

#include "report/document/chart.hpp"

namespace snake::report {

struct Shades {
  std::string_view light;
  std::string_view dark;
};

// In the order of Colour. Those of lines are dark enough on white to be read when printed in grey.
inline constexpr std::array<Shades, 12> kPalette{{{"#c04c00", "#ff9552"},
                                                  {"#a84a88", "#eaa0cf"},
                                                  {"#0067a3", "#62b8f0"},
                                                  {"#007355", "#3fd0a4"},
                                                  {"#8f6400", "#e8b84a"},
                                                  {"#6a4fc4", "#b7a5f7"},
                                                  {"#1c2430", "#e6e9ee"},
                                                  {"#525c6b", "#aab3c0"},
                                                  {"#7b8594", "#8791a0"},
                                                  {"#e3e6ea", "#2c333d"},
                                                  {"#f4f6f8", "#1e242c"},
                                                  {"#ffffff", "#14181e"}}};

constexpr std::string_view light(Colour colour) {
  return kPalette[static_cast<std::size_t>(colour)].light;
}

}  // namespace snake::report
