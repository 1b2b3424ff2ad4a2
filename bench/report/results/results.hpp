// The measurements of one run, and the statistics that the report takes of them.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace snake::report {

// A series is one line of a chart: the benchmarks whose names differ only in the length.
struct Series {
  std::string family;
  std::string subject;
  std::string board{};

  bool operator<(const Series& other) const;
};

// A benchmark's name is that of its series and a length.
std::string name_of(const Series& series);
std::string name_of(const Series& series, std::size_t length);

// A median with its quartiles. An exact count has all three alike.
struct Figure {
  double median;
  double low;
  double high;
  bool doubtful = false;  // it rests on disturbed repetitions, and `low` allows for that

  static Figure exactly(double value) { return {value, value, value}; }

  // Half the distance between the quartiles, as a share of the median.
  double spread() const { return median > 0 ? (high - low) / 2 / median : 0; }
};

// Two runs on one machine differ by more than the repetitions within a run. So two figures tie not
// only if their ranges overlap, but also if their medians are within this factor.
inline constexpr double kTieFactor = 1.1;

bool ties(const Figure& a, const Figure& b);
bool beats(const Figure& a, const Figure& b);

// The ratio of the medians, between the least and the greatest that the quartiles allow.
Figure ratio(const Figure& a, const Figure& b);

Figure summarise(std::vector<double> samples);

// One series' figures, by length.
using Curve = std::map<std::size_t, Figure>;

std::optional<Figure> at(const Curve& curve, std::size_t length);

// a ÷ b at each length that both have.
Curve ratios(const Curve& a, const Curve& b);

// The least-squares slope of log y against log x: 0 for a constant, 1 for a straight line.
// Nothing if there are fewer than two positive points.
std::optional<double> log_slope(const std::vector<std::pair<double, double>>& points);

// That slope from length 256 to 4,096, where fixed costs are small and the snake is in the cache.
std::optional<double> growth(const Curve& curve);

// The whole number from 0 to 2 that a slope is close to, if any.
std::optional<int> power_near(double slope);

// The figures that a benchmark may give beside its time.
inline constexpr std::array kCounters{
    "reads", "writes",          "hops",         "empty_cells",        "p99_ns",
    "bytes", "bytes_a_segment", "bytes_a_cell", "allocations_a_move", "allocations_a_meal",
    "moves"};

// A probe is a fixed piece of work that is timed around each repetition. The repetition is calm if
// its probe took at most this factor longer than the run's calm probe.
inline constexpr double kCalmFactor = 1.2;

// The time of the probe on the calm machine: the 5th percentile of the run's probes. If the slowest
// of them were thrown away, `probes` are only this share of them all.
double calm_probe_of(std::vector<double> probes, double share_kept = 1);

struct Measurement {
  std::vector<double> nanoseconds{};  // CPU time, one for each repetition
  double probe_ns = 0;                // the median of their probes, or 0 if they had none
  std::map<std::string, double> counters{};
  std::string why_missing{};  // if there is no repetition
};

struct Results {
  std::map<std::string, std::string> context;
  double calm_probe_ns = 0;    // 0 if the run had no probes
  double share_set_aside = 0;  // of all repetitions, because they were disturbed
  double other_load = 0;       // the cores that other programs kept busy, on average
  std::map<Series, std::map<std::size_t, Measurement>> series;

  // A context entry, or "unknown".
  std::string fact(const std::string& name) const;

  // Whether most of its repetitions were disturbed.
  bool is_doubtful(const Measurement& measurement) const;

  // Both are empty if the run did not measure that.
  Curve times(const Series& which) const;
  Curve counts(const Series& which, const std::string& counter) const;

  // What the run has of a family, whether it was measured or left out.
  std::vector<std::size_t> lengths(const std::string& family, const std::string& board = "") const;
  std::vector<std::string> subjects(const std::string& family) const;
  std::vector<std::string> boards(const std::string& family) const;  // smallest first
};

// The length that sentences use: long enough for the algorithm to show, and short enough to stay in
// the cache. It is 1,024, or the nearest length of a run that lacks that one.
std::size_t typical_length(const Results& results);

// The cells of a board such as "20x20", or 0 if it is no such name.
std::size_t cells_of(const std::string& board);

}  // namespace snake::report
