// Checks one submission from start to end.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checker/exercise.hpp"

namespace snake::grader {

struct Settings {
  Exercise exercise{};
  std::uint64_t seed = 1;
  bool with_valgrind = true;
  int jobs = 1;
};

// A stage or a bound. It earns all of its weight or nothing.
struct Part {
  std::string name;
  double weight;
  Finding finding;

  double score() const { return finding.passed() ? weight : 0; }
};

inline constexpr std::string_view kCostStage = "cost";
inline constexpr std::string_view kNotRun = "not run";

struct Report {
  std::string title;
  Finding build;  // its detail has the compiler's errors, or warnings
  std::vector<Part> parts{};
  double seconds = 0;

  double score() const;
  double max_score() const;
  bool passed() const;
};

// Every part that a report has, in order, with nothing run yet.
std::vector<Part> parts_of(const Exercise& exercise);

Report check(const Submission& submission, const Settings& settings);

}  // namespace snake::grader
