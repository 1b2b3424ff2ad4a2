#include "report/analysis/reliability.hpp"

#include <fmt/format.h>

namespace snake::report {

Reliability::Reliability(const Results& results) {
  std::vector<double> counts;
  std::vector<double> spreads;
  for (const auto& entry : results.series) {
    for (const auto& [length, measurement] : entry.second) {
      if (measurement.nanoseconds.empty()) {
        ++missing;
        continue;
      }
      doubtful += results.is_doubtful(measurement) ? 1U : 0U;
      counts.push_back(static_cast<double>(measurement.nanoseconds.size()));
      spreads.push_back(summarise(measurement.nanoseconds).spread());
    }
  }
  measured = counts.size();
  repetitions = summarise(counts);
  spread = summarise(spreads);

  if (results.other_load >= 0.5) {
    disturbances.push_back(fmt::format("other programs kept {:.1f} processor cores busy on average",
                                       results.other_load));
  }
  if (results.share_set_aside >= 0.5) {
    disturbances.push_back(
        fmt::format("{:.0f}% of the timings were set aside because the machine ran slowly",
                    100 * results.share_set_aside));
  }
  if (50 * doubtful > measured) {
    disturbances.push_back(fmt::format("{} of the {} benchmarks ran mostly on a slowed machine",
                                       show(doubtful), show(measured)));
  }
  if (spread.high > 0.1) {
    disturbances.push_back(
        fmt::format("a quarter of the times vary by ±{:.0f}% or more", 100 * spread.high));
  }
}

}  // namespace snake::report
