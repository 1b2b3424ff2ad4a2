// What a variant costs, as measured by the checker.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "checker/task.hpp"

namespace snake::grader {

struct Measure {
  std::string_view key;  // in an exercise's file
  std::string_view label;
  bool is_growth = false;  // its value is then an index into kGrowthClasses
};

inline constexpr std::array<Measure, 9> kMeasures{{
    {"move", "move", true},
    {"grow", "grow", true},
    {"collision", "collision", true},
    {"food", "food", true},
    {"bytes-a-segment", "bytes a segment"},
    {"bytes-a-cell", "bytes a board cell"},
    {"blocks-a-segment", "heap blocks a segment"},
    {"allocations-a-move", "allocations a move"},
    {"allocations-to-grow", "allocations to grow by 2048"},
}};

inline constexpr std::array<std::string_view, 4> kGrowthClasses{"O(1)", "O(log n)", "O(n)",
                                                                "O(n^2)"};

// "O(n)" or "15.9".
std::string format_value(const Measure& measure, double value);

struct Costs {
  Finding finding;                                      // its detail is a table, if it passed
  std::map<std::string, double, std::less<>> values{};  // by key
};

struct CostPlan {
  bool with_food;      // false if choosing food is known to be broken
  bool with_valgrind;  // if it is installed; otherwise the operations are timed
};

Costs measure_costs(const Submission& submission, const Program& checking, const Program& measuring,
                    CostPlan plan, const fs::path& folder);

}  // namespace snake::grader
