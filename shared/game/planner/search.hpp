#pragma once

#include <vector>

#include "game/board_map.hpp"
#include "game/planner/streets.hpp"

namespace snake {

struct Step {
  Cell from;
  Direction direction;
};

// The cheapest path along the streets from the head to any food, last step first. It is empty if
// there is none. O(n log n) for a board of n cells.
std::vector<Step> cheapest_path(const BoardMap& map, const Streets& streets);

}  // namespace snake
