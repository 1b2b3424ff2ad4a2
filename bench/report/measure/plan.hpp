#pragma once

#include <cstddef>
#include <optional>

#include "suite/points.hpp"

namespace snake::report {

// What a run measures, and how much time and how many repetitions it gives to that.
struct Plan {
  bench::Scope scope{};
  double seconds = 160;         // for the whole run
  double point_seconds = 4;     // of CPU time for one repetition; a slower point is not measured
  double loop_seconds = 0.002;  // the least that a loop is timed for

  // The calm repetitions that are enough for a point.
  std::size_t enough = 12;
  std::size_t enough_if_costly = 7;     // one whose set-up takes far longer than its loop
  std::size_t enough_if_deciding = 40;  // one on which a sentence of the report depends

  // If set, every point is run this often, however long that takes and however noisy it is.
  std::optional<int> fixed_rounds{};

  static Plan quick() {
    return {.scope = bench::Scope::quick(),
            .seconds = 25,
            .point_seconds = 1,
            .enough = 5,
            .enough_if_costly = 3,
            .enough_if_deciding = 15};
  }
};

}  // namespace snake::report
