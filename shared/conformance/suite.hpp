// The conformance suite. GoogleTest runs it on every variant, and the checker on a student's.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conformance/referee.hpp"
#include "conformance/stage.hpp"

namespace snake::conformance {

struct Check {
  std::string name;
  std::function<Verdict(const Subject&)> run;
  std::optional<GameFile> example{};  // a small game that runs the same code, if the check has none
  bool uses_longest = false;          // it builds a snake of Subject::longest segments
};

// The checks of one stage, the simplest first.
std::vector<Check> checks_of(Stage stage);

Collisions collisions_in(Stage stage);

// The game files in cases/, by name.
std::vector<GameFile> named_cases();

// A game without moves or food, whose snake has `length` segments.
GameFile game_of_length(int length);

}  // namespace snake::conformance
