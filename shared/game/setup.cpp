#include "game/setup.hpp"

#include <algorithm>

namespace snake {

Turn Setup::direction_between(Cell from, Cell to) const {
  // On a wrapping side of two cells both ways lead there, and the one that does not wrap wins.
  Turn across_an_edge;
  for (const Direction direction : kDirections) {
    if (neighbour(from, direction) == to) {
      return direction;
    }
    if (cell_beside(from, direction) == to) {
      across_an_edge = direction;
    }
  }
  return across_an_edge;
}

Setup make_setup(const RuleSet& set) {
  Setup setup{.rules = set.rules,
              .arena = Arena(set.width, set.height),
              .body = {},
              .pending_growth = set.pending_growth};
  for (int i = 0; i < set.length; ++i) {
    setup.body.push_back({set.head.x - i, set.head.y});
  }
  return setup;
}

Setup make_setup(const Rules& rules, int width, int height) {
  const Cell head{width / 2, height / 2};
  return make_setup({rules, width, height, head, std::min(3, head.x + 1)});
}

}  // namespace snake
