#include "tui/level_menu.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tui/board_view.hpp"
#include "tui/messages.hpp"

namespace snake {
namespace {

constexpr int kListColumns = 28;

void draw_list(console::Canvas& canvas, const LevelMenu& menu) {
  canvas.draw(0, 0, fmt::format("{:<19}{:>6}", "Levels", "Best"), ink::kAccent);
  const auto room = static_cast<std::size_t>(std::max(canvas.size().rows - 2, 1));
  const std::size_t first = menu.selected < room ? 0 : menu.selected + 1 - room;
  int row = 1;
  for (std::size_t i = first; i < std::min(menu.items.size(), first + room); ++i) {
    const LevelMenu::Item& item = menu.items[i];
    const std::string_view own = item.game.name.empty() ? "Free play" : "Your file";
    const bool selected = i == menu.selected;
    canvas.draw(0, row++,
                fmt::format("{} {:>2} {:<14}{:>6} ", selected ? '>' : ' ',
                            item.level != nullptr ? std::to_string(i) : "",
                            item.level != nullptr ? item.level->title : own,
                            item.best_score > 0 ? std::to_string(item.best_score) : "-"),
                selected ? ink::kCheer : console::Style{});
  }
  const std::string goal = describe_goal(menu.items[menu.selected].game.setup.rules);
  for (const std::string& line : wrap_words(goal, kListColumns - 3)) {
    canvas.draw(0, ++row, line, ink::kStrong);
  }
  canvas.draw(0, row + 2, "Up, Down  choose");
  canvas.draw(0, row + 3, "Enter     play");
  canvas.draw(0, row + 4, "Esc, m    go back");
}

void draw_preview(console::Canvas& canvas, const Setup& setup) {
  const console::Size room{canvas.size().columns - kListColumns, canvas.size().rows - 1};
  for (const Look& look : {look_for(setup.rules), narrowed(look_for(setup.rules))}) {
    const console::Size size = board_size(setup.arena, look);
    if (size.columns <= room.columns && size.rows <= room.rows) {
      canvas.draw(kListColumns, 0, draw_board(setup, look));
      return;
    }
  }
  canvas.draw(kListColumns, 1, "Too large to", ink::kFaint);
  canvas.draw(kListColumns, 2, "show here.", ink::kFaint);
}

}  // namespace

console::Canvas draw_level_menu(const LevelMenu& menu, console::Size window) {
  console::Canvas canvas({std::min(window.columns, 100), std::min(window.rows, 24)});
  const LevelMenu::Item& item = menu.items[menu.selected];
  draw_list(canvas, menu);
  draw_preview(canvas, item.game.setup);
  const std::string idea =
      item.level != nullptr ? std::string(item.level->idea) : describe_rules(item.game.setup);
  canvas.draw(0, canvas.size().rows - 1, fmt::format("{:<100}", idea));
  return canvas;
}

}  // namespace snake
