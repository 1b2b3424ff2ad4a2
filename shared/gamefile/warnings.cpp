#include "gamefile/warnings.hpp"

#include <fmt/format.h>

#include "game/traps.hpp"
#include "gamefile/keys.hpp"
#include "gamefile/text.hpp"

namespace snake {
namespace {

constexpr std::size_t kCellsNamed = 8;

// Whether food may ever be in each cell, by its number.
std::vector<bool> cells_for_food(const GameFile& file) {
  // A list is followed by random food once someone steers, which a lesson or a recording need not.
  const bool anywhere = file.food.kind == FoodPlan::Kind::random ||
                        (file.food.kind == FoodPlan::Kind::listed && file.moves.empty());
  const Arena& arena = file.setup.arena;
  std::vector<bool> possible(arena.cell_count(), anywhere);
  for (const Cell cell : file.setup.food) {
    possible[arena.index(cell)] = true;
  }
  for (const ListedFood& listed : file.food.list) {
    possible[arena.index(listed.cell)] = true;
  }
  return possible;
}

}  // namespace

std::string format_warning(std::string_view file, const Warning& warning) {
  return InputError(file, warning.line, "warning: " + warning.cause).what();
}

void warn_if_meant_as_a_key(std::string_view text, int line, std::vector<Warning>& warnings) {
  if (const std::string_view key = probable_key(text); !key.empty()) {
    warnings.push_back(
        {line, fmt::format("{} is read as a title; did you mean '{}:'? If not, start "
                           "it with 'title:'",
                           quote(text), key)});
  }
}

void warn_about_start(const GameFile& file, int heading_line, int win_length_line,
                      std::vector<Warning>& warnings) {
  if (file.expect.status) {
    return;  // the file says how it means the game to end
  }
  const Setup& setup = file.setup;
  if (setup.body.size() > 1 && setup.cell_beside(setup.body[0], setup.heading) == setup.body[1] &&
      setup.direction_between(setup.body[1], setup.body[0]) != setup.heading) {
    warnings.push_back(
        {heading_line,
         fmt::format("'heading: {}' points into the snake's neck at {},{}; remove it, or give the "
                     "snake's cells head first",
                     name_of(setup.heading), setup.body[1].x, setup.body[1].y)});
  }
  if (win_length_line > 0 && setup.rules.win_length &&
      std::ssize(setup.body) + setup.pending_growth >= *setup.rules.win_length) {
    warnings.push_back(
        {win_length_line, "the snake starts at its win-length, so it wins before its first move"});
  }
}

void warn_about_traps(const GameFile& file, const std::function<int(Cell)>& line_of,
                      std::vector<Warning>& warnings) {
  const Arena& arena = file.setup.arena;
  if (arena.open_count() == arena.cell_count()) {
    return;
  }
  const Grid<Trap> traps = find_traps(file.setup);
  const std::vector<bool> possible = cells_for_food(file);
  for (const Trap trap : {Trap::sealed, Trap::dead_end}) {
    std::string cells;
    std::size_t count = 0;
    int line = 0;
    for (std::size_t i = 0; i < arena.cell_count(); ++i) {
      if (traps.values()[i] == trap && possible[i] && ++count <= kCellsNamed) {
        cells += fmt::format(" {},{}", arena.cell(i).x, arena.cell(i).y);
        line = count == 1 ? line_of(arena.cell(i)) : line;
      }
    }
    if (count > kCellsNamed) {
      cells += fmt::format(" and {} more", count - kCellsNamed);
    }
    if (count > 0) {
      const std::string_view place = trap == Trap::sealed
                                         ? "a sealed room, which the snake cannot reach"
                                         : "a dead end, where the snake cannot turn round";
      warnings.push_back(
          {line,
           fmt::format("food can land in {}:{}; open a way, or fill it with '#'", place, cells)});
    }
  }
}

}  // namespace snake
