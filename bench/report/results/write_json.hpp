// Writing results in Google Benchmark's JSON format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/results/outcome.hpp"

namespace snake::report {

// Takes the time and the probe from Google Benchmark's document for one repetition.
Repetition repetition_of(std::string json);

// results.json: a row for each repetition that is kept, and an error row for a benchmark that has
// none. Throws std::runtime_error if nothing was measured.
std::string full_json(const std::vector<Outcome>& outcomes, std::optional<double> other_load);

// The same report from a far smaller file: one row per benchmark, with a list of its times.
std::string compact_json(const Results& results);

}  // namespace snake::report
