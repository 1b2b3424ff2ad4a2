// Games that are made up from a seed.
#pragma once

#include <cstddef>
#include <vector>

#include "conformance/referee.hpp"

namespace snake::conformance {

// Who decides where food goes.
enum class Food : std::uint8_t { none, dealt, chosen_by_variant };

struct Style {
  Food food;
  Collisions collisions;  // if they are ignored, the snake keeps away from itself
};

// Random boards, walls, rules and moves. The smallest boards come first.
Verdict play_random_games(const Subject& subject, Style style, int count);

// One random game on each rule set's own board.
Verdict play_rule_sets(const Subject& subject, Style style);

// A closed path through every cell of a board of even height.
std::vector<Cell> tour(int width, int height);

// A snake of `length` segments on the first cells of a tour.
Setup setup_on_tour(int width, int height, std::size_t length);

// Follows the tour from setup_on_tour() for `moves` moves, or until the game ends.
// With food, the snake must have filled the board by then.
Verdict play_tour(const Subject& subject, const Setup& setup, Style style, int moves);

}  // namespace snake::conformance
