// The measurements of one run, and the statistics that the report takes of them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "page/document/document.hpp"

namespace snake::report {

using document::Figure;
using document::Names;
using document::show;
using document::Unit;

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

// Two runs on one machine differ by more than the repetitions within a run. So two figures tie not
// only if their ranges overlap, but also if their medians are within this factor.
inline constexpr double kTieFactor = 1.1;

bool ties(const Figure& a, const Figure& b);
bool beats(const Figure& a, const Figure& b);

// The ratio of the medians, between the least and the greatest that the quartiles allow. Nothing if
// either is missing, or `b` may be 0.
std::optional<Figure> ratio(const std::optional<Figure>& a, const std::optional<Figure>& b);

Figure summarise(std::vector<double> samples);

// One series' figures, by length.
using Curve = std::map<std::size_t, Figure>;

std::optional<Figure> at(const Curve& curve, std::size_t length);

// The figure of a series that has one length, such as a whole game's.
std::optional<Figure> only(const Curve& curve);

// a ÷ b at each length that both have.
Curve ratios(const Curve& a, const Curve& b);

// The least-squares slope of log y against log x: 0 for a constant, 1 for a straight line.
// Nothing if there are fewer than two positive points.
std::optional<double> log_slope(const std::vector<std::pair<double, double>>& points);

// That slope from length 256 to 4,096, where fixed costs are small and the snake is in the cache.
std::optional<double> growth(const Curve& curve);

// "O(1)", "O(n)" or "O(n²)" for a slope that is close to 0, 1 or 2, or else "no clear class".
std::string growth_class(double slope, const std::string& variable = "n");

// A probe is a fixed piece of work that is timed around each repetition. The repetition is calm if
// its probe took at most this factor longer than the run's calm probe.
inline constexpr double kCalmFactor = 1.2;

// The cores that other programs must keep busy for a machine to count as busy.
inline constexpr double kBusyLoad = 0.5;

struct Repetition {
  double cpu_ns;
  double real_ns;
  double probe_ns = 0;  // 0 if it had none
  double iterations = 0;
};

struct Measurement {
  std::vector<Repetition> repetitions{};
  std::map<std::string, double> counters{};
  std::string why_missing{};  // why it has no repetition, or gets no more

  // Both need a repetition.
  Figure summary(double Repetition::*field = &Repetition::cpu_ns) const;
  double probe_ns() const { return summary(&Repetition::probe_ns).median; }

  std::size_t calm_count(double calm_probe_ns) const;
};

// The exact reads and writes of one step on the standard board, by the snake's length.
struct StepCounts {
  Curve without_meal;
  Curve with_meal;
};

struct Results {
  std::string context_json = "{}";  // as the file has it; `facts` are its entries, safe to print
  std::map<std::string, std::string> facts;
  double calm_probe_ns = 0;  // 0 if the run had no probes
  double other_load = 0;     // the cores that other programs kept busy, on average
  std::map<Series, std::map<std::size_t, Measurement>> series;
  std::map<std::string, StepCounts> step_counts;  // by the name of a combination of choices

  // A context entry, or "unknown".
  std::string fact(const std::string& name) const;

  // The time of the probe on the calm machine: the 5th percentile of the run's probes. If the
  // slowest of them were thrown away, those that are left are only this share of them all.
  double find_calm_probe(double share_kept = 1) const;

  // Whether most of its repetitions were disturbed.
  bool is_doubtful(const Measurement& measurement) const;

  // These are empty if the run did not measure that. Accesses are reads and writes together.
  Curve times(const Series& which) const;
  Curve counts(const Series& which, const std::string& counter) const;
  Curve accesses(const Series& which) const;

  // What the run has of a family, whether it was measured or left out.
  std::vector<std::size_t> lengths(const std::string& family) const;
  Names boards(const std::string& family) const;       // smallest first
  std::string board(const std::string& family) const;  // the smallest, or nothing

  // The length that sentences use: 256, which fits on the standard board, or the nearest to it.
  std::size_t typical_length(const std::string& family = "step") const;
};

// The cells of a board such as "20x20", or 0 if it is no such name.
std::size_t cells_of(const std::string& board);

// Reads the output of snake-report or snake-bench, which is in Google Benchmark's JSON format.
// Throws an InputError that starts with `file`.
Results parse_results(const std::string& text, const std::string& file);

// In that format too. The compact form has one row per benchmark, with a list of its times.
enum class Rows : std::uint8_t { each_repetition, compact };
std::string write_json(const Results& results, Rows rows);

// One row for each benchmark.
std::string write_csv(const Results& results);

}  // namespace snake::report
