// The conformance suite. GoogleTest runs it on every variant, and the checker on a student's.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/referee.hpp"

namespace snake::conformance {

// In the order in which a student would get them to work.
inline constexpr std::array<std::string_view, 6> kStages{"move", "grow",       "collide",
                                                         "food", "full-board", "memory"};

struct Check {
  std::string name;
  std::function<Verdict(const Subject&)> run;
};

// The checks of one stage, the simplest first.
std::vector<Check> checks_of(std::string_view stage);

// The game files in cases/, by name.
std::vector<GameFile> named_cases();

}  // namespace snake::conformance
