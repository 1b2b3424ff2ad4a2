// Reading results, which are in Google Benchmark's JSON format.
#pragma once

#include <string>

#include "report/results/results.hpp"

namespace snake::report {

// Reads the output of snake-report or snake-bench. Throws an InputError that starts with `file`.
Results parse_results(const std::string& text, const std::string& file);

// The text with null for each bare NaN. snake-bench 1.0.0 wrote those, and they are not JSON.
std::string without_nan(std::string text);

}  // namespace snake::report
