#include "gamefile/picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gamefile/values.hpp"

namespace snake {
namespace {

constexpr std::string_view kArrows = "^v<>";  // in the order of Direction
constexpr std::string_view kSigns = ".#*@^v<> ";

}  // namespace

void Picture::add_row(std::string_view text, int line) {
  Row row{"", line};
  for (Scanner scanner(text); !scanner.done() && row.signs.size() <= kMaxSide; scanner.next()) {
    if (kSigns.find(scanner.peek()) == kSigns.npos) {
      throw InputError(fmt::format(
          "{} cannot be in a picture; draw '.' for empty, '#' for a wall, '*' for food, "
          "'@' for the head, and < > ^ v for the body, pointing towards the head",
          quote(scanner.typed())));
    }
    row.signs += scanner.peek();
  }
  if (!rows_.empty() && row.signs.size() != rows_.front().signs.size()) {
    throw InputError(fmt::format(
        "rows of unequal length: this one has {} cells and the first has {} (at a row's ends, "
        "write '.' for an empty cell)",
        row.signs.size(), rows_.front().signs.size()));
  }
  check_size(row.signs.size(), std::max<std::size_t>(rows_.size() + 1, kMinSide));
  rows_.push_back(std::move(row));
}

BoardSize Picture::size() const {
  return {static_cast<int>(rows_.front().signs.size()), static_cast<int>(rows_.size())};
}

bool Picture::is_spaced() const {
  for (const Row& row : rows_) {
    for (std::size_t x = 1; x < row.signs.size(); x += 2) {
      if (row.signs[x] != ' ') {
        return false;
      }
    }
  }
  return !empty();
}

void Picture::remove_spacing() {
  for (Row& row : rows_) {
    for (std::size_t x = 0; x < row.signs.size(); x += 2) {
      row.signs[x / 2] = row.signs[x];
    }
    row.signs.resize((row.signs.size() + 1) / 2);
  }
}

bool Picture::draw_into(Setup& setup) const {
  std::optional<Cell> head;
  std::vector<Cell> segments;
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    const Cell cell = setup.arena.cell(i);
    const char sign = at(cell);
    if (sign == '#') {
      setup.arena.add_wall(cell);
    } else if (sign == '*') {
      setup.food.push_back(cell);
    } else if (sign == '@' && head) {
      throw InputError(
          fmt::format("the snake has two heads, at {},{} and {},{}; draw one snake only", head->x,
                      head->y, cell.x, cell.y),
          line_of(cell));
    } else if (sign == '@') {
      head = cell;
    } else if (sign != '.' && sign != ' ') {
      segments.push_back(cell);
    }
  }
  if (head) {
    follow_snake(setup, *head, segments);
  } else if (!segments.empty()) {
    throw InputError("the snake is broken: it has no head; draw '@'", line_of(segments.front()));
  }
  return head.has_value();
}

// Each segment points at one cell and the head at none, so the walk cannot come round again.
void Picture::follow_snake(Setup& setup, Cell head, const std::vector<Cell>& segments) const {
  Grid<Tile> reached(setup.arena.width(), setup.arena.height());
  setup.body = {head};
  for (std::size_t i = 0; i < setup.body.size(); ++i) {
    const Cell cell = setup.body[i];
    reached[cell] = Tile::body;
    for (const Direction direction : kDirections) {
      const std::optional<Cell> behind = setup.cell_beside(cell, opposite(direction));
      if (!behind || at(*behind) != kArrows[static_cast<std::size_t>(direction)]) {
        continue;
      }
      if (setup.body.size() > i + 1) {
        throw InputError(
            fmt::format("the snake is broken: two segments point at {},{}", cell.x, cell.y),
            line_of(*behind));
      }
      setup.body.push_back(*behind);
      if (i == 0) {
        setup.heading = direction;
      }
    }
  }
  for (const Cell cell : segments) {
    if (reached[cell] != Tile::body) {
      throw InputError(fmt::format("the snake is broken: '{}' at {},{} does not lead to the head",
                                   at(cell), cell.x, cell.y),
                       line_of(cell));
    }
  }
}

}  // namespace snake
