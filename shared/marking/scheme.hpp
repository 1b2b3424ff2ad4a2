// What an exercise gives marks for. docs/exercises.md describes its file.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/protocol.hpp"

namespace snake::grader {

enum class Growth : std::uint8_t { constant, logarithmic, linear, quadratic };

inline constexpr std::array<std::string_view, 4> kGrowthNames{"O(1)", "O(log n)", "O(n)", "O(n^2)"};

// A measure gives either a number or a growth class. Two of one kind can be compared.
using Amount = std::variant<double, Growth>;

constexpr bool is_growth(Measure measure) { return measure <= Measure::food_at_any_fill; }

struct Condition {
  Measure measure;
  bool is_upper;  // at most the limit, or else at least
  Amount limit;
};

// Marks for meeting all of some conditions.
struct Bound {
  std::string name;
  double weight;
  std::vector<Condition> conditions{};
  std::string needs{};  // an earlier bound that must be met too
  std::string hint{};   // the lecturer's, for an answer that misses it
};

// What tells the data structure that was asked for from any other.
struct Structure {
  std::string name;
  std::vector<Condition> conditions{};
  std::string hint{};
};

// A game of the lecturer's, for the stage `tests`.
struct OwnGame {
  std::string name;
  std::string text;
  bool is_hidden;
};

// In the list of what is forbidden, this stands for marking the body in a grid.
inline constexpr std::string_view kBodyInGrid = "body-in-grid";

struct Scheme {
  std::string title{};
  std::map<Stage, double> weights{};
  std::vector<Bound> bounds{};
  std::optional<Structure> structure{};
  std::vector<std::string> forbidden{};  // such as "std::deque"
  std::vector<OwnGame> games{};
  std::string starter{};  // the code that the class was given, if there is an exercise
  std::map<std::string, std::string> given{};  // the sources that they got beside it, by path

  // The least and the most that one fault costs, in marks.
  double least_per_fault = 0;
  std::optional<double> most_per_fault{};

  bool has_condition_on(Measure measure) const;
};

}  // namespace snake::grader
