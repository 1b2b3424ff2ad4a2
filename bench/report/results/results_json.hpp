// results.json, in Google Benchmark's format.
#pragma once

#include <string>
#include <vector>

#include "report/results/results.hpp"
#include "support/error.hpp"

namespace snake::report {

// Reads the output of snake-report or snake-bench. Throws a InputError that starts with `file`.
Results parse_results(const std::string& text, const std::string& file);

// All that one benchmark gave.
struct Outcome {
  std::string name;
  std::string repetitions{};  // JSON documents, one after another
  std::string why_missing{};  // if there is none
};

// One document with the repetitions that ran while the machine was calm. A benchmark that has no
// repetition gets an error row.
std::string merge_outcomes(const std::vector<Outcome>& outcomes);

}  // namespace snake::report
