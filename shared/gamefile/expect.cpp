// Compares a game with its file's expect- keys.
#include <fmt/format.h>

#include <algorithm>

#include "gamefile/gamefile.hpp"
#include "gamefile/warnings.hpp"

namespace snake {
namespace {

// A few cells from `first` on, so that a long snake still makes a short message.
std::string excerpt(const std::vector<Cell>& cells, std::size_t first) {
  constexpr std::size_t kShown = 8;
  std::string text = first > 0 ? "..." : "";
  for (std::size_t i = first; i < std::min(cells.size(), first + kShown); ++i) {
    text += fmt::format("{}{},{}", text.empty() ? "" : " ", cells[i].x, cells[i].y);
  }
  return cells.size() > first + kShown ? text + " ..." : text;
}

}  // namespace

std::vector<std::string> unmet_expectations(const GameFile& file, const Game& game) {
  std::vector<std::string> unmet;
  const auto report = [&](int line, std::string_view key, auto expected, auto actual) {
    if (expected != actual) {
      const std::string cause = fmt::format("expected {} {}, but it is {}", key, expected, actual);
      unmet.emplace_back(InputError(file.name, line, cause).what());
    }
  };
  const Expectations& expect = file.expect;
  const GameState& state = game.state();
  if (expect.status) {
    report(expect.status->line, "status", name_of(expect.status->value), name_of(state.status));
  }
  if (expect.length) {
    report(expect.length->line, "length", expect.length->value, state.length);
  }
  if (expect.score) {
    report(expect.score->line, "score", expect.score->value, state.score);
  }
  if (expect.snake) {
    const std::vector<Cell>& expected = expect.snake->value;
    const std::vector<Cell> actual = game.snake().segments();
    if (expected != actual) {
      const auto differs =
          std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first;
      const auto same = static_cast<std::size_t>(differs - expected.begin());
      const std::size_t first = same - std::min<std::size_t>(same, 4);
      report(expect.snake->line, "snake", excerpt(expected, first), excerpt(actual, first));
    }
  }
  return unmet;
}

std::vector<std::string> unchecked_expectations(const GameFile& file, const Game& game) {
  std::vector<std::string> unchecked;
  const auto report = [&](const auto& expected, std::string_view key) {
    if (expected) {
      const std::string cause =
          fmt::format("expect-{} was not checked, because the game stopped at move {} of {}", key,
                      game.state().moves, file.moves.size());
      unchecked.push_back(format_warning(file.name, {expected->line, cause}));
    }
  };
  report(file.expect.status, "status");
  report(file.expect.length, "length");
  report(file.expect.score, "score");
  report(file.expect.snake, "snake");
  return unchecked;
}

}  // namespace snake
