#include "core/snake.hpp"

#include "core/batch.hpp"
#include "core/stepping.hpp"

namespace snake {

// Draws cells until enough of them were empty.
// A food takes cells / empty cells tries on average, and each try costs one at().
void Snake::choose_food(std::span<Cell> out, Rng& rng) const {
  Batch batch(out, arena_);
  while (!batch.full()) {
    const Cell cell = arena_.cell(rng.below(arena_.cell_count()));
    if (at(cell) == Tile::empty && !batch.has(cell)) {
      batch.add(cell);
    }
  }
}

std::string Snake::check() const { return ""; }

Diagram Snake::diagram() const {
  Diagram picture;
  if (!check().empty()) {
    return picture;  // segments() might never return
  }
  for (const Cell cell : segments()) {
    picture.boxes.push_back({.cell = cell, .slot = picture.boxes.size()});
  }
  return picture;
}

void stepping::run_any_snake(Snake& snake, Run& run) { make_plain_moves<Snake, true>(snake, run); }

}  // namespace snake
