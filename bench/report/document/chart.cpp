#include "report/document/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace snake::report {
namespace {

// The ratio of two values below which their lines would overlap: about 2% of the chart's height.
double overlap_factor(const Chart& chart) {
  std::set<double> values;
  for (const Line& line : chart.lines) {
    for (const Dot& dot : line.dots) {
      values.insert(dot.y.median);
    }
  }
  return std::clamp(std::pow(*values.rbegin() / *values.begin(), 0.02), 1.04, 1.4);
}

// The greater of the dot and the line's dot at the same x, divided by the smaller.
std::optional<double> factor_between(const Dot& dot, const Line& line) {
  for (const Dot& other : line.dots) {
    if (other.length == dot.length) {
      return std::max(dot.y.median / other.y.median, other.y.median / dot.y.median);
    }
  }
  return std::nullopt;
}

// Hides the dots of `line` that lie on `host`, if those are most of them.
// Returns the note that says so.
std::optional<std::string> try_to_join(Line& line, const Line& host, double limit) {
  Line copy = line;
  double widest = 1;
  std::size_t hidden = 0;
  for (Dot& dot : copy.dots) {
    const std::optional<double> factor = factor_between(dot, host);
    dot.hidden = factor && *factor <= limit;
    if (dot.hidden) {
      widest = std::max(widest, *factor);
      ++hidden;
    }
  }
  if (hidden < 2 || 2 * hidden <= line.dots.size()) {
    return std::nullopt;
  }
  line = copy;
  return fmt::format("“{}” and “{}” are drawn as one line{} within {:.0f}% of each other.",
                     host.label, line.label,
                     hidden == line.dots.size() ? ": they are" : " where they are",
                     std::max(1.0, std::ceil(100 * (widest - 1))));
}

void join_and_tell_apart(Chart& chart) {
  std::vector<std::size_t> order(chart.lines.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return chart.lines[i].stressed; });
  const double limit = overlap_factor(chart);
  std::vector<std::size_t> hosts;
  std::set<Dash> dashes;
  for (const std::size_t index : order) {
    Line& line = chart.lines[index];
    const std::size_t notes = chart.notes.size();
    for (const std::size_t host : hosts) {
      if (const std::optional<std::string> note = try_to_join(line, chart.lines[host], limit)) {
        chart.notes.push_back(*note);
        if (line.dots.back().hidden &&
            line.dots.back().length == chart.lines[host].dots.back().length) {
          line.joins = host;
        }
        break;
      }
    }
    if (chart.notes.size() == notes) {
      hosts.push_back(index);
    }
    for (std::size_t i = 0; i < kDashCount && dashes.contains(line.style.dash); ++i) {
      line.style.dash = static_cast<Dash>(i);
    }
    dashes.insert(line.style.dash);
  }
}

}  // namespace

void prepare_for_drawing(Chart& chart) {
  bool doubtful = false;
  for (Line& line : chart.lines) {
    // Zero has no place on a logarithmic axis.
    std::erase_if(line.dots, [](const Dot& dot) { return dot.y.low < 1e-9; });
    for (const Dot& dot : line.dots) {
      doubtful = doubtful || dot.y.doubtful;
    }
  }
  std::erase_if(chart.lines, [](const Line& line) { return line.dots.empty(); });
  std::stable_sort(chart.marks.begin(), chart.marks.end(),
                   [](const Mark& a, const Mark& b) { return a.x < b.x; });
  const bool has_lines = chart.kind == Chart::Kind::lines && !chart.lines.empty();
  if (has_lines) {
    join_and_tell_apart(chart);
  }
  if (doubtful) {
    chart.notes.push_back(
        fmt::format("{} is doubtful: the machine was slow while it was timed.",
                    has_lines ? "A point in a dotted circle" : "A figure with ?"));
  }
}

}  // namespace snake::report
