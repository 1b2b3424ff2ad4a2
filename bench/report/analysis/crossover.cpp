#include "report/analysis/crossover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/text.hpp"

namespace snake::report {
namespace {

struct Sample {
  std::size_t length;
  double x;
  double y;
  Figure ratio;  // one ÷ other, at least as wide as a tie
};

// The x from which this part of the ratio stays under 1, read off a straight line between the
// logarithms of the two samples beside it.
double stays_under_one_from(const std::vector<Sample>& samples, double Figure::*part) {
  std::size_t first = samples.size();
  while (first > 0 && samples[first - 1].ratio.*part < 1) {
    --first;
  }
  if (first == 0) {
    return Crossover::kAlways;
  }
  if (first == samples.size()) {
    return Crossover::kNever;
  }
  const double above = std::log(samples[first - 1].ratio.*part);
  const double below = std::log(samples[first].ratio.*part);
  return samples[first - 1].x *
         std::pow(samples[first].x / samples[first - 1].x, above / (above - below));
}

double y_at(const std::vector<Sample>& samples, double x) {
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const Sample& left = samples[i - 1];
    if (x <= samples[i].x) {
      const double share = std::log(x / left.x) / std::log(samples[i].x / left.x);
      return left.y * std::pow(samples[i].y / left.y, std::max(share, 0.0));
    }
  }
  return samples.back().y;
}

// One end of a range, rounded away from the other.
struct RangeEnd {
  double x;
  std::string before{};
  std::string number{};
  std::string after{};

  std::string words() const { return before + number + after; }
};

RangeEnd end_of_range(const Crossover& crossover, bool is_last, Scale scale) {
  const double x = is_last ? crossover.latest : crossover.earliest;
  if (x == Crossover::kAlways || x == Crossover::kNever) {
    return {x};
  }
  const auto outwards = [](double value, bool up) {
    return up ? std::ceil(value - 1e-6) : std::floor(value + 1e-6);
  };
  if (scale.cells == 0) {
    const double step = std::pow(10.0, std::max(0.0, std::floor(std::log10(x)) - 1));
    const double length = step * outwards(x / step, is_last);
    return {length, "a length of ", show(length, Unit::count)};
  }
  if (scale.is_nearly_full(crossover.earliest == Crossover::kAlways ? x : crossover.earliest)) {
    const double left = outwards(scale.cells_left(x), !is_last);
    return {scale.cells / left - 1, "", show(left, Unit::count),
            left == 1 ? " cell left" : " cells left"};
  }
  const double percent = outwards(scale.percent_full(x), is_last);
  return {percent < 100 ? percent / (100 - percent) : Crossover::kNever, "",
          fmt::format("{:.0f}%", percent), " full"};
}

}  // namespace

double Scale::x_of(std::size_t length) const {
  const auto taken = static_cast<double>(length);
  return cells == 0 ? taken : taken / (cells - taken);
}

std::optional<Crossover> find_crossover(const Curve& one, const Curve& other, Scale scale,
                                        double factor) {
  std::vector<Sample> samples;
  for (const auto& [length, plain] : ratios(one, other)) {
    Figure wide = ratio(plain, Figure::exactly(factor));
    wide.low = std::min(wide.low, wide.median / kTieFactor);
    wide.high = std::max(wide.high, wide.median * kTieFactor);
    samples.push_back({length, scale.x_of(length), one.at(length).median, wide});
  }
  if (samples.empty()) {
    return std::nullopt;
  }
  Crossover found{};
  found.earliest = stays_under_one_from(samples, &Figure::low);
  found.latest = stays_under_one_from(samples, &Figure::high);
  found.likeliest = stays_under_one_from(samples, &Figure::median);
  if (!found.can_be_marked()) {
    found.likeliest = found.likeliest == Crossover::kAlways ? found.latest : found.earliest;
  }
  found.y = y_at(samples, found.likeliest);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const bool next_is_in_reach = i + 1 == samples.size() || samples[i + 1].x >= found.earliest;
    const bool last_is_in_reach = i == 0 || samples[i - 1].x <= found.latest;
    if (next_is_in_reach && last_is_in_reach) {
      found.lengths.push_back(samples[i].length);
      found.doubtful = found.doubtful || samples[i].ratio.doubtful;
    }
  }
  return found;
}

bool ranges_overlap(const Crossover& a, const Crossover& b, Scale scale) {
  const auto reaches = [&](const Crossover& one, const Crossover& other) {
    return end_of_range(other, false, scale).x <= end_of_range(one, true, scale).x;
  };
  return reaches(a, b) && reaches(b, a);
}

std::string crossover_in_words(const Crossover& crossover, Scale scale) {
  const bool has_first = crossover.earliest != Crossover::kAlways;
  const bool has_last = crossover.latest != Crossover::kNever;
  const RangeEnd first = end_of_range(crossover, false, scale);
  const RangeEnd last = end_of_range(crossover, true, scale);
  std::string words;
  if (crossover.earliest == Crossover::kNever) {
    words = scale.cells == 0 ? "at no length" : "at no fill";
  } else if (crossover.latest == Crossover::kAlways) {
    words = "from the start";
  } else if (has_first && has_last) {
    words = fmt::format("at {}{} to {}{}", first.before, first.number, last.number, last.after);
  } else if (has_first) {
    words = fmt::format("at {} or later, if at all", first.words());
  } else {
    words = has_last ? fmt::format("at {} or earlier", last.words())
                     : "at a place that this run cannot tell";
  }
  return (crossover.doubtful ? "perhaps " : "") + words;
}

}  // namespace snake::report
