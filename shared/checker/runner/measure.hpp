// Measures a variant from outside, so that it need not count anything itself.
#pragma once

#include <string>

#include "conformance/referee.hpp"

namespace snake::grader {

// Adds a line "MEASURE VALUE" to `lines` for each use of the heap that an exercise can bound.
conformance::Verdict measure_heap(const conformance::Subject& subject, std::string& lines);

enum class FoodCost : std::uint8_t { measured, skipped };

// Runs the windows of protocol.hpp, and adds their lines.
conformance::Verdict measure_cost(const conformance::Subject& subject, FoodCost food,
                                  std::string& lines);

}  // namespace snake::grader
