// The menu of levels: what it holds, and how it is drawn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "console/canvas.hpp"
#include "gamefile/levels.hpp"

namespace snake {

struct LevelMenu {
  struct Item {
    const Level* level;  // null for the first item, which is the game that is not a level
    GameFile game;
    std::int64_t best_score;
  };

  std::vector<Item> items;
  std::size_t selected = 0;
};

// The list with each best score, and beside it the selected board, as far as there is room.
console::Canvas draw_level_menu(const LevelMenu& menu, console::Size window);

}  // namespace snake
