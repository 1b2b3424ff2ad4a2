// Starts the harness, once for each request.
#pragma once

#include <atomic>
#include <exception>
#include <string>
#include <vector>

#include "checker/examine.hpp"
#include "process/run.hpp"

namespace snake::grader {

// No test can be run: the clock ran out, or the code did not reach its first call.
struct CannotTest : std::exception {
  explicit CannotTest(Outcome why) : outcome(why) {}

  Outcome outcome;
};

struct Run {
  Seen seen;
  Attempt ending;
  std::string output;  // the student's prints, and then the sanitizer's report
};

inline bool fail_alike(const Attempt& a, const Attempt& b) {
  return a.outcome == b.outcome && a.rule == b.rule && (a.rule >= 0 || a.call == b.call);
}

// Several threads may use one.
class Runner {
 public:
  Runner(const Programs& programs, const Settings& settings)
      : programs_(programs), settings_(settings) {}

  // A hang uses up all of its fuel. So after this, a constructor or a destructor gets the fuel to
  // fill a large array only if it needs that.
  void fit_fuel();

  // Adds the seed and the lecturer's games. Throws CannotTest after a time-out, and MachineFault.
  Run run(Request request);

  // One attempt per test.
  std::vector<Attempt> run_tests(Request request);

  const Programs& programs() const { return programs_; }
  const Settings& settings() const { return settings_; }
  bool met_silent_death() const { return met_silent_death_; }
  fs::path new_folder() { return scratch_.path() / std::to_string(++folders_); }

 private:
  const Programs& programs_;
  const Settings& settings_;
  std::int64_t start_fuel_ = Request().start_fuel;
  ScratchFolder scratch_;
  std::atomic<int> folders_ = 0;
  std::atomic<bool> met_silent_death_ = false;
};

}  // namespace snake::grader
