#include "report/results/outcome.hpp"

#include <algorithm>

namespace snake::report {

std::size_t Outcome::calm_count(double calm_probe_ns) const {
  return static_cast<std::size_t>(
      std::count_if(repetitions.begin(), repetitions.end(), [&](const Repetition& repetition) {
        return repetition.probe_ns <= kCalmFactor * calm_probe_ns;
      }));
}

std::vector<const Repetition*> Outcome::kept(double calm_probe_ns) const {
  std::vector<const Repetition*> chosen;
  chosen.reserve(repetitions.size());
  for (const Repetition& repetition : repetitions) {
    chosen.push_back(&repetition);
  }
  std::sort(chosen.begin(), chosen.end(),
            [](const Repetition* a, const Repetition* b) { return a->probe_ns < b->probe_ns; });
  chosen.resize(std::min(chosen.size(), std::max<std::size_t>(3, calm_count(calm_probe_ns))));
  std::sort(chosen.begin(), chosen.end());  // in the order in which they ran
  return chosen;
}

double calm_probe_of(const std::vector<Outcome>& outcomes) {
  std::vector<double> probes;
  for (const Outcome& outcome : outcomes) {
    for (const Repetition& repetition : outcome.repetitions) {
      probes.push_back(repetition.probe_ns);
    }
  }
  return calm_probe_of(std::move(probes));
}

Results times_of(const std::vector<Outcome>& outcomes) {
  Results results;
  results.calm_probe_ns = calm_probe_of(outcomes);
  for (const Outcome& outcome : outcomes) {
    Measurement& measurement = results.series[outcome.series][outcome.length];
    std::vector<double> probes;
    for (const Repetition* repetition : outcome.kept(results.calm_probe_ns)) {
      measurement.nanoseconds.push_back(repetition->nanoseconds);
      probes.push_back(repetition->probe_ns);
    }
    measurement.probe_ns = probes.empty() ? 0 : summarise(probes).median;
  }
  return results;
}

}  // namespace snake::report
