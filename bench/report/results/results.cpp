#include "report/results/results.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <set>
#include <tuple>

namespace snake::report {

bool Series::operator<(const Series& other) const {
  return std::tie(family, board, subject) < std::tie(other.family, other.board, other.subject);
}

bool ties(const Figure& a, const Figure& b) {
  const bool overlap = a.low <= b.high && b.low <= a.high;
  return overlap || std::max(a.median, b.median) <= kTieFactor * std::min(a.median, b.median);
}

bool beats(const Figure& a, const Figure& b) { return a.median < b.median && !ties(a, b); }

std::optional<Figure> ratio(const std::optional<Figure>& a, const std::optional<Figure>& b) {
  if (!a || !b || b->low <= 0) {
    return std::nullopt;
  }
  return Figure{a->median / b->median, a->low / b->high, a->high / b->low,
                a->doubtful || b->doubtful};
}

Figure summarise(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const std::size_t above = std::min(below + 1, samples.size() - 1);
    return std::lerp(samples[below], samples[above], place - std::floor(place));
  };
  return {quantile(0.5), quantile(0.25), quantile(0.75)};
}

std::optional<Figure> at(const Curve& curve, std::size_t length) {
  const auto found = curve.find(length);
  return found == curve.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Figure> only(const Curve& curve) {
  return curve.empty() ? std::nullopt : std::optional(curve.begin()->second);
}

Curve ratios(const Curve& a, const Curve& b) {
  Curve curve;
  for (const auto& [length, figure] : a) {
    if (const std::optional<Figure> factor = ratio(figure, at(b, length))) {
      curve[length] = *factor;
    }
  }
  return curve;
}

std::optional<double> log_slope(const std::vector<std::pair<double, double>>& points) {
  double count = 0;
  double sum_x = 0;
  double sum_y = 0;
  double sum_xx = 0;
  double sum_xy = 0;
  for (const auto& [x, y] : points) {
    if (x > 0 && y > 0) {
      ++count;
      sum_x += std::log(x);
      sum_y += std::log(y);
      sum_xx += std::log(x) * std::log(x);
      sum_xy += std::log(x) * std::log(y);
    }
  }
  const double width = count * sum_xx - sum_x * sum_x;
  if (width < 1e-9) {
    return std::nullopt;
  }
  return (count * sum_xy - sum_x * sum_y) / width;
}

std::optional<double> growth(const Curve& curve) {
  std::vector<std::pair<double, double>> points;
  for (const auto& [length, figure] : curve) {
    if (length >= 256 && length <= 4096) {
      points.emplace_back(length, figure.median);
    }
  }
  return log_slope(points);
}

std::string growth_class(double slope, const std::string& variable) {
  const double power = std::round(slope);
  if (std::abs(slope - power) > 0.3 || power < 0 || power > 2) {
    return "no clear class";
  }
  return power == 0 ? "O(1)" : "O(" + variable + (power == 2 ? "²)" : ")");
}

Figure Measurement::summary(double Repetition::*field) const {
  std::vector<double> values;
  values.reserve(repetitions.size());
  for (const Repetition& repetition : repetitions) {
    values.push_back(repetition.*field);
  }
  return summarise(std::move(values));
}

std::size_t Measurement::calm_count(double calm_probe_ns) const {
  return static_cast<std::size_t>(
      std::count_if(repetitions.begin(), repetitions.end(), [&](const Repetition& repetition) {
        return repetition.probe_ns <= kCalmFactor * calm_probe_ns;
      }));
}

std::string Results::fact(const std::string& name) const {
  const auto found = facts.find(name);
  return found == facts.end() ? "unknown" : found->second;
}

double Results::find_calm_probe(double share_kept) const {
  std::vector<double> probes;
  for (const auto& entry : series) {
    for (const auto& [length, measurement] : entry.second) {
      for (const Repetition& repetition : measurement.repetitions) {
        probes.push_back(repetition.probe_ns);
      }
    }
  }
  std::sort(probes.begin(), probes.end());
  const auto place = static_cast<double>(probes.size()) / std::max(1.0, 20 * share_kept);
  return probes.empty() ? 0 : probes[std::min(static_cast<std::size_t>(place), probes.size() - 1)];
}

bool Results::is_doubtful(const Measurement& measurement) const {
  return calm_probe_ns > 0 && !measurement.repetitions.empty() &&
         measurement.probe_ns() > kCalmFactor * calm_probe_ns;
}

Curve Results::times(const Series& which) const {
  Curve curve;
  if (const auto found = series.find(which); found != series.end()) {
    for (const auto& [length, measurement] : found->second) {
      if (!measurement.repetitions.empty()) {
        Figure& figure = curve[length] = measurement.summary();
        if (is_doubtful(measurement)) {
          // The benchmark may have been slowed as much as the probe was.
          figure.low *= calm_probe_ns / measurement.probe_ns();
          figure.doubtful = true;
        }
      }
    }
  }
  return curve;
}

Curve Results::counts(const Series& which, const std::string& counter) const {
  Curve curve;
  if (const auto found = series.find(which); found != series.end()) {
    for (const auto& [length, measurement] : found->second) {
      if (measurement.counters.contains(counter)) {
        curve[length] = Figure::exactly(measurement.counters.at(counter));
        // This one is taken once, on the wall clock, so any other busy program adds to it.
        curve[length].doubtful = counter == "p99_ns" && other_load >= kBusyLoad;
      }
    }
  }
  return curve;
}

Curve Results::accesses(const Series& which) const {
  Curve sums = counts(which, "reads");
  for (const auto& [length, writes] : counts(which, "writes")) {
    sums[length] = Figure::exactly(sums[length].median + writes.median);
  }
  return sums.empty() ? counts(which, "accesses") : sums;
}

std::vector<std::size_t> Results::lengths(const std::string& family) const {
  std::set<std::size_t> all;
  for (const auto& [which, measurements] : series) {
    for (const auto& entry : measurements) {
      if (which.family == family) {
        all.insert(entry.first);
      }
    }
  }
  return {all.begin(), all.end()};
}

Names Results::boards(const std::string& family) const {
  Names all;
  for (const auto& entry : series) {
    if (entry.first.family == family && (all.empty() || all.back() != entry.first.board)) {
      all.push_back(entry.first.board);
    }
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const auto& a, const auto& b) { return cells_of(a) < cells_of(b); });
  return all;
}

std::string Results::board(const std::string& family) const {
  const Names all = boards(family);
  return all.empty() ? "" : all.front();
}

std::size_t Results::typical_length(const std::string& family) const {
  constexpr std::size_t kPreferred = 256;
  const std::vector<std::size_t> all = lengths(family);
  const auto distance = [](std::size_t length) {
    return std::abs(std::log(static_cast<double>(length) / kPreferred));
  };
  const auto nearest = std::min_element(all.begin(), all.end(),
                                        [&](auto a, auto b) { return distance(a) < distance(b); });
  return nearest == all.end() ? kPreferred : *nearest;
}

std::size_t cells_of(const std::string& board) {
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  const char* const end = board.data() + board.size();
  const char* const cross = std::from_chars(board.data(), end, width).ptr;
  if (cross == end || *cross != 'x' || std::from_chars(cross + 1, end, height).ptr != end) {
    return 0;
  }
  return std::size_t{width} * height;
}

std::string name_of(const Series& series) {
  return series.family + '/' + series.subject + (series.board.empty() ? "" : '/' + series.board);
}

std::string name_of(const Series& series, std::size_t length) {
  return name_of(series) + '/' + std::to_string(length);
}

}  // namespace snake::report
