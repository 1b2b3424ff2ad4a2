// Checks one submission from start to end.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checker/explain/fault.hpp"
#include "checker/scheme.hpp"

namespace snake::grader {

struct Settings {
  Scheme scheme{};
  std::uint64_t seed = 1;
  bool with_valgrind = true;
  int jobs = 1;
  int seconds = 30;  // on the clock, for one stage or one measurement

  // For a whole class. Speed is not measured where it can change no mark.
  fs::path precompiled{};
  bool skips_unmarked_costs = false;
};

// A stage, a bound, or the table of costs.
struct Part {
  std::string name;
  double weight;
  double score = 0;
  Finding finding{};
  std::string remark{};  // a few words after the outcome, such as "in 3 of 25 tests"
};

inline constexpr std::string_view kCostPart = "cost";

enum class CostMethod : std::uint8_t { none, counted, timed };

struct Report {
  std::string title;
  Finding build;  // its detail has the compiler's errors, or warnings
  std::vector<Part> parts{};
  Finding structure{Outcome::passed};
  std::string notes{};                // whole lines on how the marks were reached
  std::vector<std::string> review{};  // why a person should look
  CostMethod cost_method = CostMethod::none;
  bool is_final = true;  // false after a time-out on the clock
  double seconds = 0;

  double score() const;
  double max_score() const;
  bool passed() const;
};

// Every part that a report has, in order, with nothing run yet.
Report blank_report(const Scheme& scheme);

// Throws MachineFault, and never gives a mark for it.
Report check(const Submission& submission, const Settings& settings);

}  // namespace snake::grader
