// What a run of the benchmarks covers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snake::bench {

struct Board {
  int width;
  int height;

  std::size_t cells() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  std::string name() const { return std::to_string(width) + 'x' + std::to_string(height); }
};

inline constexpr Board kStandardBoard{20, 20};

// Filling a larger board would take minutes for each figure, so these families leave it out.
inline constexpr std::size_t kMostCellsForFood = 4096;
inline constexpr std::size_t kMostCellsForGame = 1600;

struct Scope {
  std::size_t longest = 1'048'576;
  std::vector<int> board_sides{20, 34, 64};  // for food
  std::vector<std::string> students{};       // their variants, or more combinations

  // A class's own question. Each replaces the usual choice.
  std::optional<Board> board{};
  std::vector<std::size_t> chosen_lengths{};
  std::string filter{};  // a regular expression that a benchmark's name must contain

  static Scope quick() { return {.longest = 16'384, .board_sides = {20}}; }

  // The chosen lengths, or else the powers of 4 from 4 to `longest` and `most` that fit the board.
  std::vector<std::size_t> lengths(std::size_t most = SIZE_MAX) const;

  // The four variants, then `more`, then the students', and each of them once.
  std::vector<std::string> variants(const std::vector<std::string>& more = {}) const;

  // The same with the baselines. A twin follows its variant.
  std::vector<std::string> structures(const std::vector<std::string>& more = {}) const;

  // Throws InputError if a length does not fit the board, or a student's variant cannot be
  // measured.
  void check() const;
};

// "30x20" and "4,64,300". They throw InputError.
Board parse_board(std::string_view text);
std::vector<std::size_t> parse_lengths(std::string_view text);

}  // namespace snake::bench
