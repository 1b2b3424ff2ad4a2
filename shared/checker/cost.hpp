// What a variant costs, as measured by the checker.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "checker/runner_process.hpp"

namespace snake::grader {

enum class Growth : std::uint8_t { constant, logarithmic, linear, quadratic };

inline constexpr std::array<std::string_view, 4> kGrowthNames{"O(1)", "O(log n)", "O(n)", "O(n^2)"};

// A measure gives either a number or a growth class. Two of one kind can be compared.
using Amount = std::variant<double, Growth>;

// "O(n)" or "15.9".
std::string to_text(const Amount& amount);

struct Measure {
  std::string_view key;  // in an exercise's file
  std::string_view label;
  bool is_growth;
  Call function;  // the one to look at if it is too high
  std::string_view advice;
};

extern const std::array<Measure, 13> kMeasures;

struct Measured {
  Amount amount;
  bool is_checked = true;  // the code gave right answers while it was measured
};

struct FailedMeasurement {
  Operation operation;
  Attempt attempt;
};

struct Costs {
  std::map<std::string, Measured, std::less<>> values{};  // by key
  std::vector<FailedMeasurement> failures{};
  std::string table{};
  bool is_counted = false;       // by valgrind; otherwise the operations were timed
  bool grows_by_a_step = false;  // an array grows by a constant number of slots
};

// The growth class of each operation that gives right answers. It needs the measuring build.
Costs measure_operations(Runner& measuring, Workarounds workarounds, bool with_valgrind);

// Adds the use of memory, which needs the checking build.
void measure_memory(Runner& checking, Workarounds workarounds, Costs& costs);

// Bytes show the copies that memcpy hides from a count of instructions. It needs all other costs.
void look_for_constant_step(Runner& checking, Workarounds workarounds, Costs& costs);

// The names in the student's compiled code, one per line, as `nm` gives them.
std::string symbols_of(const Program& program);

}  // namespace snake::grader
