#include "tui/end_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tui/look.hpp"
#include "tui/messages.hpp"

namespace snake {
namespace {

// The most important come first, because a very small window shows only some.
std::vector<std::string> end_screen_lines(const Session& session) {
  const Game& game = session.timeline().game();
  const GameState& state = game.state();
  const bool won = state.status == Status::won;
  std::vector<std::string> lines{
      won ? "* * *  You won!  * * *" : "Game over", std::string(describe_ending(game)),
      fmt::format("Score {} in {} move{}", state.score, state.moves, state.moves == 1 ? "" : "s")};
  if (session.has_new_best()) {
    lines.emplace_back("A new best score!");
  }
  if (won) {
    lines.emplace_back();
    if (const Level* next = session.next_level()) {
      lines.push_back(fmt::format("n: next level, {}", next->title));
    } else if (session.level() != nullptr) {
      lines.emplace_back("That was the last level.");
    }
    lines.emplace_back("r: play again   m: levels");
  }
  return lines;
}

}  // namespace

void draw_end_screen(console::Canvas& canvas, const Viewport& viewport, const Session& session) {
  const console::Size board = viewport.size;
  const GameState& state = session.timeline().game().state();
  const bool won = state.status == Status::won;
  std::vector<std::string> lines = end_screen_lines(session);
  lines.resize(std::min(lines.size(), static_cast<std::size_t>(canvas.size().rows - 2)));
  const int height = static_cast<int>(lines.size()) + 2;

  int row = board.rows;
  if (board.rows + height > canvas.size().rows) {
    const int half = board.rows / 2;
    if (!won && height > half) {
      return;  // it would hide the crash, and the status line says as much
    }
    const int crash_row = state.head.y + 1 - viewport.top < half ? half : half - height;
    row = won ? std::max((board.rows - height) / 2, 0) : crash_row;
  }
  const int column = std::max((board.columns - kEndScreenColumns) / 2, 0);
  const console::Style style = won ? ink::kCheer : ink::kAlarm;
  const std::string edge = fmt::format("+{:=^{}}+", "", kEndScreenColumns - 2);
  canvas.draw(column, row++, edge, style);
  for (const std::string& line : lines) {
    canvas.draw(column, row++, fmt::format("|{:^{}}|", line, kEndScreenColumns - 2), style);
  }
  canvas.draw(column, row, edge, style);
}

}  // namespace snake
