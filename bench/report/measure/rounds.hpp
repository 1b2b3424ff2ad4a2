// Which point is run when. Time goes to the points that are in doubt or that decide a sentence.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "report/results/results.hpp"
#include "suite/points.hpp"

namespace snake::report {

// What a run measures, and how much time and how many repetitions it gives to that.
struct Plan {
  bench::Scope scope{};
  double seconds = 140;      // for the whole run
  double point_seconds = 4;  // of CPU time for one repetition; a slower point is not measured

  // The calm repetitions that are enough for a point.
  std::size_t enough = 9;
  std::size_t enough_if_costly = 5;     // one whose set-up takes far longer than its loop
  std::size_t enough_if_deciding = 30;  // one on which a sentence of the report depends

  // If set, every point is run this often, however long that takes and however noisy it is.
  std::optional<int> fixed_rounds{};

  static Plan quick() {
    return {.scope = bench::Scope::quick(),
            .seconds = 25,
            .point_seconds = 2,
            .enough = 5,
            .enough_if_costly = 3,
            .enough_if_deciding = 15};
  }
};

// One repetition of each of some points, in this order.
struct Round {
  int number;                       // from 0; only the first takes the counts, which never change
  std::vector<std::size_t> points;  // their places in the list of all points
  double seconds;                   // after which no more is run
  double calm_probe_ns;  // if it is not 0, a loop waits a little for the probe to be this fast
};

// What came of one point in a round: a repetition, or why there is none.
struct Trial {
  Measurement measurement;
  double seconds = 0;   // with its set-up
  bool failed = false;  // it gave a wrong answer or crashed, and was not just slow
};

// What the rounds need from the world around them. Tests supply a simulated one.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual std::vector<Trial> run(const Round& round) = 0;  // one for each of its points
  virtual double seconds() const = 0;                      // since the run began
  virtual void tell(const std::string& message) = 0;
};

// Returns every repetition. Throws std::runtime_error if a point fails that is not a student's.
Results run_rounds(const Plan& plan, const std::vector<bench::Point>& points, Machine& machine);

// Keeps the calm repetitions of each benchmark, or the calmest three if there are fewer. Their own
// times do not matter. Says in the fact `snake_set_aside` how many went.
Results keep_calm(Results results);

}  // namespace snake::report
