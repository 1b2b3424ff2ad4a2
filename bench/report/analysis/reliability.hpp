// How far a run can be trusted.
#pragma once

#include <vector>

#include "report/results/results.hpp"
#include "report/text.hpp"

namespace snake::report {

struct Reliability {
  explicit Reliability(const Results& results);

  std::size_t measured = 0;  // points
  std::size_t missing = 0;
  std::size_t doubtful = 0;
  Figure repetitions{};  // per point
  Figure spread{};       // of a point's time, as a share of it

  // What shows that the machine was disturbed, as clauses. Empty for a calm run.
  Names disturbances;
};

}  // namespace snake::report
