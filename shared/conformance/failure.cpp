#include "conformance/failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

namespace snake::conformance {
namespace {

// Larger boards would not fit side by side. Shrinking seldom leaves one.
constexpr int kWidestBoard = 12;
constexpr int kTallestBoard = 16;

char glyph(const View& view, Cell cell) {
  constexpr std::string_view kGlyphs = ".#*o?";
  const auto tile = std::min<std::size_t>(static_cast<std::size_t>(view.tiles[cell]), 4);
  return view.tiles[cell] == Tile::body && view.head == cell ? '@' : kGlyphs[tile];
}

// One row of a board. Cells that differ from `other` stand in brackets.
std::string draw_row(const View& view, const View& other, int y) {
  std::string row;
  for (int x = 0; x < view.tiles.width(); ++x) {
    const char mark = glyph(view, {x, y});
    row += mark == glyph(other, {x, y}) ? fmt::format(" {} ", mark) : fmt::format("[{}]", mark);
  }
  return row;
}

std::string draw_boards(const Failure& failure) {
  struct Panel {
    std::string_view title;
    const View* view;
    const View* other;
  };
  const View& expected = *failure.expected;
  const View& actual = failure.actual ? *failure.actual : expected;
  const int width = expected.tiles.width();
  if (width > kWidestBoard || expected.tiles.height() > kTallestBoard) {
    return "";
  }
  std::vector<Panel> panels;
  if (failure.before && width <= kWidestBoard / 2) {
    panels.push_back({"before", &*failure.before, &*failure.before});
  }
  panels.push_back({"expected", &expected, &actual});
  if (failure.actual) {
    panels.push_back({"actual", &actual, &expected});
  }

  std::string text = "\n";
  for (int y = -1; y < expected.tiles.height(); ++y) {
    std::string line;
    for (const Panel& panel : panels) {
      const std::string part =
          y < 0 ? fmt::format(" {}", panel.title) : draw_row(*panel.view, *panel.other, y);
      line += fmt::format("{:<{}}", part, std::max(3 * width, 9) + 4);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text + "\n @ head   o body   * food   # wall   [ ] differs   0,0 is the top left\n";
}

}  // namespace

std::string_view text_of(Rule rule) {
  constexpr std::array<std::string_view, 14> kTexts{
      "a new snake holds the body that it was given, head first",
      "segments() gives the head first and the tail last",
      "in a move the head enters the next cell and the tail leaves its own",
      "in growth the head enters the next cell and the tail stays",
      "at() says what a cell holds",
      "tail() is the last segment",
      "check() finds no broken invariant",
      "the game goes as the rules say",
      "two snakes share nothing",
      "food goes on empty cells",
      "foods that appear together are on different cells",
      "every empty cell is equally likely to get food",
      "the same seed gives the same food",
      "a snake frees all that it allocated",
  };
  return kTexts[static_cast<std::size_t>(rule)];
}

std::string describe_moment(const GameFile& game, std::string_view call) {
  std::string keys;
  for (const Turn turn : game.moves) {
    keys += turn ? "UDLR"[static_cast<std::size_t>(*turn)] : '.';
  }
  if (keys.empty()) {
    return "When:  at the start, before any move\n";
  }
  constexpr std::size_t kShown = 24;
  const std::string last =
      keys.size() > kShown ? fmt::format("~{}", keys.substr(keys.size() - kShown)) : keys;
  return fmt::format("When:  move {} of the keys {}{}{}\n", keys.size(), last,
                     call.empty() ? "" : ", which calls ", call);
}

std::string describe(const Failure& failure) {
  return fmt::format("Rule:  {}\n{}Found: {}\n{}", text_of(failure.rule),
                     failure.game ? describe_moment(*failure.game, failure.call) : "",
                     failure.detail, failure.expected ? draw_boards(failure) : "");
}

std::string list_cells(std::span<const Cell> cells) {
  constexpr std::size_t kEnds = 5;
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i < kEnds || i + kEnds >= cells.size()) {
      text += fmt::format("{}{},{}", i == 0 ? "" : " ", cells[i].x, cells[i].y);
    } else if (i == kEnds) {
      text += fmt::format(" ({} more)", cells.size() - 2 * kEnds);
    }
  }
  return cells.empty() ? "nothing" : text;
}

std::string_view name_of(Tile tile) {
  constexpr std::array<std::string_view, 5> kNames{"empty", "wall", "food", "body", "no Tile"};
  return kNames[std::min<std::size_t>(static_cast<std::size_t>(tile), 4)];
}

}  // namespace snake::conformance
