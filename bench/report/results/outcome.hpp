// What a run gathers while it measures, and which of it is kept.
#pragma once

#include <string>
#include <vector>

#include "report/results/results.hpp"

namespace snake::report {

struct Repetition {
  double nanoseconds = 0;
  double probe_ns = 0;
  std::string json{};  // Google Benchmark's document for this one repetition
};

// All that one benchmark has given.
struct Outcome {
  Series series;
  std::size_t length = 0;
  std::vector<Repetition> repetitions{};
  std::string why_missing{};  // why it is not run again

  std::string name() const { return name_of(series, length); }
  std::size_t calm_count(double calm_probe_ns) const;

  // The calm repetitions, or the calmest three if there are fewer. Their own times do not matter.
  std::vector<const Repetition*> kept(double calm_probe_ns) const;
};

double calm_probe_of(const std::vector<Outcome>& outcomes);

// The kept times so far, without counters or context.
Results times_of(const std::vector<Outcome>& outcomes);

}  // namespace snake::report
