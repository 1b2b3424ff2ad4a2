#pragma once

#include <string>

#include "suite/points.hpp"

namespace snake::report {

struct Plan {
  bench::Scope scope{};
  int rounds = 25;              // each runs every point once
  double seconds = 160;         // for them all; rounds that do not fit are left out
  double point_seconds = 4;     // of CPU time for one point; a slower one is not measured
  double loop_seconds = 0.002;  // the least that a loop is timed for

  static Plan quick() {
    return {.scope = bench::Scope::quick(), .rounds = 9, .seconds = 25, .point_seconds = 1};
  }
};

// Runs the benchmarks, with progress on standard error, and returns the text of results.json.
// Throws std::runtime_error if a benchmark fails that is not a guest's.
std::string measure(const Plan& plan);

}  // namespace snake::report
