#include "tui/board_view.hpp"

#include "support/utf8.hpp"

namespace snake {
namespace {

// The border is at -1 and at the width or height. A wrapping board's is dotted: it is no wall.
Sprite border_at(Cell cell, const Setup& setup, const Look& look) {
  const bool side = cell.x < 0 || cell.x == setup.arena.width();
  const bool end = cell.y < 0 || cell.y == setup.arena.height();
  if (setup.rules.wrap) {
    return {end ? ". " : ": ", ink::kFaint};
  }
  if (look.lines[0].empty()) {
    return look.wall;
  }
  if (side && end) {
    return {look.lines[2U + (cell.x < 0 ? 0U : 1U) + (cell.y < 0 ? 0U : 2U)]};
  }
  return {look.lines[end ? 0 : 1]};
}

}  // namespace

console::Size board_size(const Arena& arena, const Look& look) {
  return {(arena.width() + 2) * look.columns, arena.height() + 2};
}

console::Canvas draw_board(const Game& game, const Look& look) {
  const Arena& arena = game.setup().arena;
  console::Canvas canvas(board_size(arena, look));
  const auto draw = [&](Cell cell, Sprite sprite) {
    if (look.columns == 1) {
      sprite.text = sprite.text.substr(0, unicode::first_code_point(sprite.text).bytes);
    }
    canvas.draw((cell.x + 1) * look.columns, cell.y + 1, sprite.text, sprite.style);
  };

  for (int y = -1; y <= arena.height(); ++y) {
    for (int x = -1; x <= arena.width(); ++x) {
      if (!arena.contains({x, y})) {
        draw({x, y}, border_at({x, y}, game.setup(), look));
      } else if (arena.is_wall({x, y})) {
        draw({x, y}, look.wall);
      }
    }
  }
  const GameState& state = game.state();
  for (const Cell cell : state.food) {
    draw(cell, look.food);
  }
  const std::vector<Cell> body = game.snake().segments();
  for (const Cell cell : body) {
    if (arena.contains(cell)) {  // a student's variant may be wrong
      draw(cell, look.body);
    }
  }
  if (!body.empty() && arena.contains(body.front())) {
    const bool crashed = state.status == Status::hit_wall || state.status == Status::hit_self;
    draw(body.front(),
         crashed ? Sprite{"XX", ink::kAlarm} : look.head[static_cast<std::size_t>(state.heading)]);
  }
  return canvas;
}

}  // namespace snake
