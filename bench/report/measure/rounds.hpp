// Which point is run when. Time goes to the points that are in doubt or that decide a sentence.
#pragma once

#include <string>
#include <vector>

#include "report/measure/plan.hpp"
#include "report/measure/trial.hpp"

namespace snake::report {

struct Progress {
  int round;         // from 0
  std::size_t done;  // of this round's points
  std::size_t due;
  std::string name;  // of the point that runs next
};

// What the rounds need from the world around them. Tests supply a simulated one.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual void begin_round() = 0;
  virtual Trial run(const TrialRequest& request) = 0;
  virtual double seconds() const = 0;  // since the run began
  virtual void show_progress(const Progress& progress) = 0;
  virtual void tell(const std::string& message) = 0;
};

// Returns an outcome for each point. Throws std::runtime_error if a point fails that is not a
// student's.
std::vector<Outcome> run_rounds(const Plan& plan, const std::vector<bench::Point>& points,
                                Machine& machine);

}  // namespace snake::report
