#include "tui/board_view.hpp"

#include <array>

#include "support/utf8.hpp"

namespace snake {
namespace {

constexpr std::int64_t kMovesPerShade = 4;

std::string_view arrow(Direction direction) {
  constexpr std::array<std::string_view, 4> kArrows{"^ ", "v ", "< ", "> "};
  return kArrows[static_cast<std::size_t>(direction)];
}

// A piece of line that joins the side where the head came in to the side where it left:
//
//   .---.
//   |   '--->>
std::string_view piece_of_line(Direction entered, Direction left) {
  const auto joins = [&](Direction side) { return side == left || side == opposite(entered); };
  const bool right = joins(Direction::right);
  if (!right && !joins(Direction::left)) {
    return "| ";
  }
  if (joins(Direction::down)) {
    return right ? ".-" : ". ";
  }
  if (joins(Direction::up)) {
    return right ? "'-" : "' ";
  }
  return "--";
}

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

// Starts with the border and the walls. What is drawn later covers what was drawn before.
class BoardPainter {
 public:
  BoardPainter(const Setup& setup, const Look& look)
      : setup_(setup), look_(look), canvas_(board_size(setup.arena, look)) {
    for (int y = -1; y <= setup.arena.height(); ++y) {
      for (int x = -1; x <= setup.arena.width(); ++x) {
        if (!setup.arena.contains({x, y})) {
          draw({x, y}, border_at({x, y}, setup, look));
        } else if (setup.arena.is_wall({x, y})) {
          draw({x, y}, look.wall);
        }
      }
    }
  }

  void draw_route(std::span<const Cell> route) {
    for (std::size_t i = 0; i < route.size(); ++i) {
      const Turn onwards =
          i + 1 < route.size() ? setup_.direction_between(route[i], route[i + 1]) : Turn();
      // A narrow body is made of arrows too, and colour alone must not be the difference.
      draw(route[i], {onwards && look_.columns > 1 ? arrow(*onwards) : ". ", ink::kRoute});
    }
  }

  void draw_food(std::span<const Cell> food) {
    for (const Cell cell : food) {
      draw(cell, look_.food);
    }
  }

  // A cell's shape and shade depend only on how and when the head passed it. They stay the same
  // until the tail leaves, so a move changes three cells of the screen.
  void draw_snake(std::span<const Cell> body, std::int64_t moves, Turn into_tail, Sprite head) {
    for (std::size_t i = 1; i < body.size(); ++i) {
      const Turn entered =
          i + 1 < body.size() ? setup_.direction_between(body[i + 1], body[i]) : into_tail;
      const Turn left = setup_.direction_between(body[i], body[i - 1]);
      if (setup_.arena.contains(body[i])) {  // a student's variant may be wrong
        draw(body[i], segment(entered, left, moves - static_cast<std::int64_t>(i)));
      }
    }
    if (!body.empty() && setup_.arena.contains(body.front())) {
      draw(body.front(), head);
    }
  }

  console::Canvas finish() { return std::move(canvas_); }

 private:
  // A segment that does not touch the one in front has no direction, and is drawn plain.
  Sprite segment(Turn entered, Turn left, std::int64_t entered_at) const {
    if (look_.shades.empty() || !left) {
      return look_.body;
    }
    const std::int64_t period = kMovesPerShade * std::ssize(look_.shades);
    const std::int64_t shade = (entered_at % period + period) % period / kMovesPerShade;
    return {look_.columns == 1 ? arrow(*left) : piece_of_line(entered.value_or(*left), *left),
            look_.shades[static_cast<std::size_t>(shade)]};
  }

  void draw(Cell cell, Sprite sprite) {
    if (look_.columns == 1) {
      sprite.text = sprite.text.substr(0, unicode::first_code_point(sprite.text).bytes);
    }
    canvas_.draw((cell.x + 1) * look_.columns, cell.y + 1, sprite.text, sprite.style);
  }

  const Setup& setup_;
  const Look& look_;
  console::Canvas canvas_;
};

// The cell behind the tail is no longer in the body, so this comes from the game's history.
Turn way_into_tail(const Game& game, std::span<const Direction> headings) {
  const std::int64_t move = game.state().moves - (game.state().length - 1);
  if (move > 0) {
    return move <= std::ssize(headings) ? headings[static_cast<std::size_t>(move - 1)] : Turn();
  }
  const std::vector<Cell>& start = game.setup().body;
  const auto tail = static_cast<std::size_t>(-move);
  return tail + 1 < start.size() ? game.setup().direction_between(start[tail + 1], start[tail])
                                 : Turn();
}

}  // namespace

console::Size board_size(const Arena& arena, const Look& look) {
  return {(arena.width() + 2) * look.columns, arena.height() + 2};
}

console::Canvas draw_board(const Game& game, const Look& look, std::span<const Direction> headings,
                           std::span<const Cell> route) {
  const GameState& state = game.state();
  const bool crashed = state.status == Status::hit_wall || state.status == Status::hit_self;
  BoardPainter painter(game.setup(), look);
  painter.draw_route(route);
  painter.draw_food(state.food.cells());
  painter.draw_snake(
      game.snake().segments(), state.moves, way_into_tail(game, headings),
      crashed ? Sprite{"XX", ink::kAlarm} : look.head[static_cast<std::size_t>(state.heading)]);
  return painter.finish();
}

console::Canvas draw_board(const Setup& setup, const Look& look) {
  BoardPainter painter(setup, look);
  painter.draw_food(setup.food);
  painter.draw_snake(setup.body, 0, {}, look.head[static_cast<std::size_t>(setup.heading)]);
  return painter.finish();
}

}  // namespace snake
