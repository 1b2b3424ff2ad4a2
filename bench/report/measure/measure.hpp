#pragma once

#include <string>

#include "report/measure/plan.hpp"

namespace snake::report {

// Runs the benchmarks, with progress on standard error, and returns the text of results.json.
// Throws std::runtime_error if a benchmark fails that is not a student's.
std::string measure(const Plan& plan);

}  // namespace snake::report
