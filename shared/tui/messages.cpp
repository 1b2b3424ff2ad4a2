#include "tui/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace snake {

std::string describe_rules(const Setup& setup) {
  return fmt::format("{} rules, {}x{}{}", setup.rules.name, setup.arena.width(),
                     setup.arena.height(), setup.rules.wrap ? ", wrap" : "");
}

std::string describe_goal(const Rules& rules) {
  return rules.win_length ? fmt::format("Eat, and grow to {} cells to win.", *rules.win_length)
                          : "Eat, and fill the board to win.";
}

std::string_view describe_ending(const Game& game) {
  switch (game.state().status) {
    case Status::hit_wall:
      return "The snake hit a wall";
    case Status::hit_self:
      return "The snake hit itself";
    default:
      const bool full = std::cmp_equal(game.state().length, game.setup().arena.open_count());
      return full ? "The board is full" : "The snake is long enough";
  }
}

std::vector<std::string> wrap_words(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

}  // namespace snake
