// Turns counts of work into growth classes. docs/marks.md gives the rules in words.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "marking/facts.hpp"
#include "marking/scheme.hpp"

namespace snake::grader {

// The class of some amounts, at lengths that rise by four times each. It needs three or more.
Growth growth_of(const std::vector<double>& amounts);

// Nothing if the series is too short, or the code went wrong in it.
std::optional<Growth> growth_of(const Series& series);

// Whether the bytes that it prints grow with the snake.
bool prints_the_body(const Series& series);

// The constructor, segments() or the destructor, if it takes far more than O(n) work.
std::vector<Series> too_slow_for_long_snakes(const std::vector<Series>& all);

struct Measured {
  Amount amount;
  bool is_checked = true;         // the code gave right answers while it was measured
  std::optional<Series> usual{};  // for a growth class: on the coil,
  std::optional<Series> worst{};  // and where it grows the fastest
};

// What could be measured.
using Costs = std::map<Measure, Measured>;
Costs costs_of(const Facts& facts);

// The function to look at if a measure is too high.
Call function_of(Measure measure);

}  // namespace snake::grader
