// One repetition of one point, in a process of its own.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "report/results/outcome.hpp"
#include "suite/points.hpp"

namespace snake::report {

struct TrialRequest {
  std::size_t point;
  bool with_counts;  // they are the same every time, so once is enough
  double cpu_seconds;
  double wall_seconds;
  double calm_probe_ns;  // if it is not 0, the loop waits a little for the probe to be this fast
};

struct Trial {
  enum class End : std::uint8_t { done, too_slow, out_of_time, failed };

  End end;
  std::string why{};        // if it is not done
  Repetition repetition{};  // if it is
  double seconds_waited = 0;
};

// A trial that crashes or never ends loses only its own point.
//
// Trials are forked from a launcher process, which is forked once and allocates nothing. So each
// starts from the same small heap, however many results have been gathered. That makes a fork
// cheap. It also matters to a list: nodes that fill the gaps of a used heap are walked at half the
// speed.
class TrialRunner {
 public:
  // Both throw std::runtime_error if no process can be started.
  explicit TrialRunner(const std::vector<bench::Point>& points);
  Trial run(const TrialRequest& request);

  ~TrialRunner();
  TrialRunner(const TrialRunner&) = delete;
  TrialRunner& operator=(const TrialRunner&) = delete;

  struct Shared;  // memory that all of these processes see

 private:
  Shared* shared_ = nullptr;
  pid_t launcher_ = -1;
  int requests_ = -1;  // a byte into this pipe starts a trial
  int replies_ = -1;   // and a byte from this one says that it has ended
};

}  // namespace snake::report
