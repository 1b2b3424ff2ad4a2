#include "tui/board_view.hpp"

#include <algorithm>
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
  BoardPainter(const Setup& setup, const Look& look, const Viewport& viewport)
      : setup_(setup),
        look_(look),
        canvas_(viewport.size),
        first_{viewport.left / look.columns - 1, viewport.top - 1},
        last_{first_.x + viewport.size.columns / look.columns - 1,
              first_.y + viewport.size.rows - 1} {
    for (int y = first_.y; y <= last_.y; ++y) {
      for (int x = first_.x; x <= last_.x; ++x) {
        if (!setup.arena.contains({x, y})) {
          paint({x, y}, border_at({x, y}, setup, look));
        } else if (!is_in_sight({x, y})) {
          paint({x, y}, {"~~", ink::kFaint});
        } else if (setup.arena.is_wall({x, y})) {
          paint({x, y}, look.wall);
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
      paint({std::clamp(cell.x, first_.x, last_.x), std::clamp(cell.y, first_.y, last_.y)},
            look_.food);
    }
  }

  // A cell's shape and shade depend only on how and when the head passed it. They stay the same
  // until the tail leaves, so a move changes three cells of the screen.
  void draw_snake(std::span<const Cell> body, std::int64_t moves, Turn into_tail, Sprite head) {
    for (std::size_t i = 1; i < body.size(); ++i) {
      const Turn entered =
          i + 1 < body.size() ? setup_.direction_between(body[i + 1], body[i]) : into_tail;
      const Turn left = setup_.direction_between(body[i], body[i - 1]);
      draw(body[i], segment(entered, left, moves - static_cast<std::int64_t>(i)));
    }
    if (!body.empty()) {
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

  bool is_in_sight(Cell cell) const {
    return cell.x > first_.x && cell.x < last_.x && cell.y > first_.y && cell.y < last_.y;
  }

  void draw(Cell cell, Sprite sprite) {
    if (is_in_sight(cell)) {
      paint(cell, sprite);
    }
  }

  void paint(Cell cell, Sprite sprite) {
    if (look_.columns == 1) {
      sprite.text = sprite.text.substr(0, unicode::first_code_point(sprite.text).bytes);
    }
    canvas_.draw((cell.x - first_.x) * look_.columns, cell.y - first_.y, sprite.text, sprite.style);
  }

  const Setup& setup_;
  const Look& look_;
  console::Canvas canvas_;
  Cell first_;  // the corners of the picture, which lie on its edge
  Cell last_;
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

// The first of `shown` places out of `all`. It moves in jumps, so that the snake is seen to move
// and most moves redraw little. The head stays a third of the view away from an edge that hides
// more.
int first_shown(int head, int shown, int all) {
  const int jump = std::max(shown / 3, 1);
  return std::clamp((head - shown / 2 + jump / 2) / jump * jump, 0, all - shown);
}

}  // namespace

console::Size board_size(const Arena& arena, const Look& look) {
  return {(arena.width() + 2) * look.columns, arena.height() + 2};
}

Viewport viewport_for(const Game& game, const Look& look, console::Size room) {
  const Arena& arena = game.setup().arena;
  const Cell head = game.state().head;
  const int across = std::min(arena.width() + 2, room.columns / look.columns);
  const int down = std::min(arena.height() + 2, room.rows);
  return {first_shown(head.x + 1, across, arena.width() + 2) * look.columns,
          first_shown(head.y + 1, down, arena.height() + 2),
          {across * look.columns, down}};
}

console::Canvas draw_board(const Game& game, const Look& look, std::span<const Direction> headings,
                           std::span<const Cell> route, std::optional<Viewport> viewport) {
  const GameState& state = game.state();
  const bool crashed = state.status == Status::hit_wall || state.status == Status::hit_self;
  BoardPainter painter(game.setup(), look,
                       viewport.value_or(Viewport{0, 0, board_size(game.setup().arena, look)}));
  painter.draw_route(route);
  painter.draw_food(state.food.cells());
  painter.draw_snake(
      game.snake().segments(), state.moves, way_into_tail(game, headings),
      crashed ? Sprite{"XX", ink::kAlarm} : look.head[static_cast<std::size_t>(state.heading)]);
  return painter.finish();
}

console::Canvas draw_board(const Setup& setup, const Look& look) {
  BoardPainter painter(setup, look, {0, 0, board_size(setup.arena, look)});
  painter.draw_food(setup.food);
  painter.draw_snake(setup.body, 0, {}, look.head[static_cast<std::size_t>(setup.heading)]);
  return painter.finish();
}

}  // namespace snake
