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

Figure ratio(const Figure& a, const Figure& b) {
  return {a.median / b.median, a.low / b.high, a.high / b.low, a.doubtful || b.doubtful};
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

Curve ratios(const Curve& a, const Curve& b) {
  Curve curve;
  for (const auto& [length, figure] : a) {
    if (b.contains(length)) {
      curve[length] = ratio(figure, b.at(length));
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

std::optional<int> power_near(double slope) {
  const double nearest = std::round(slope);
  const bool close = std::abs(slope - nearest) <= 0.3 && nearest >= 0 && nearest <= 2;
  return close ? std::optional(static_cast<int>(nearest)) : std::nullopt;
}

double calm_probe_of(std::vector<double> probes, double share_kept) {
  if (probes.empty()) {
    return 0;
  }
  std::sort(probes.begin(), probes.end());
  const auto place = static_cast<double>(probes.size()) / std::max(1.0, 20 * share_kept);
  return probes[std::min(static_cast<std::size_t>(place), probes.size() - 1)];
}

bool Results::is_doubtful(const Measurement& measurement) const {
  return calm_probe_ns > 0 && measurement.probe_ns > kCalmFactor * calm_probe_ns;
}

std::string Results::fact(const std::string& name) const {
  const auto found = context.find(name);
  return found == context.end() ? "unknown" : found->second;
}

Curve Results::times(const Series& which) const {
  Curve curve;
  if (const auto found = series.find(which); found != series.end()) {
    for (const auto& [length, measurement] : found->second) {
      if (!measurement.nanoseconds.empty()) {
        Figure& figure = curve[length] = summarise(measurement.nanoseconds);
        if (is_doubtful(measurement)) {
          // The benchmark may have been slowed as much as the probe was.
          figure.low *= calm_probe_ns / measurement.probe_ns;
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
      }
    }
  }
  return curve;
}

std::vector<std::size_t> Results::lengths(const std::string& family,
                                          const std::string& board) const {
  std::set<std::size_t> all;
  for (const auto& [which, measurements] : series) {
    if (which.family == family && which.board == board) {
      for (const auto& entry : measurements) {
        all.insert(entry.first);
      }
    }
  }
  return {all.begin(), all.end()};
}

std::vector<std::string> Results::subjects(const std::string& family) const {
  std::set<std::string> all;
  for (const auto& entry : series) {
    if (entry.first.family == family) {
      all.insert(entry.first.subject);
    }
  }
  return {all.begin(), all.end()};
}

std::vector<std::string> Results::boards(const std::string& family) const {
  std::map<std::size_t, std::string> by_size;
  for (const auto& entry : series) {
    if (entry.first.family == family) {
      by_size.emplace(cells_of(entry.first.board), entry.first.board);
    }
  }
  std::vector<std::string> all;
  all.reserve(by_size.size());
  for (const auto& entry : by_size) {
    all.push_back(entry.second);
  }
  return all;
}

std::size_t typical_length(const Results& results) {
  constexpr std::size_t kPreferred = 1024;
  const std::vector<std::size_t> lengths = results.lengths("step");
  const auto distance = [](std::size_t length) {
    return std::abs(std::log(static_cast<double>(length) / kPreferred));
  };
  const auto nearest = std::min_element(lengths.begin(), lengths.end(),
                                        [&](auto a, auto b) { return distance(a) < distance(b); });
  return nearest == lengths.end() ? kPreferred : *nearest;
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
