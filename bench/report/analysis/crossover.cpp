#include "report/analysis/crossover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace snake::report {
namespace {

struct Sample {
  std::size_t length;
  double x;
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

}  // namespace

double Scale::x_of(std::size_t length) const {
  const auto taken = static_cast<double>(length);
  return cells == 0 ? taken : taken / (cells - taken);
}

std::optional<Crossover> find_crossover(const Curve& one, const Curve& other, Scale scale,
                                        double factor) {
  std::vector<Sample> samples;
  for (const auto& [length, plain] : ratios(one, other)) {
    Figure wide{plain.median / factor, plain.low / factor, plain.high / factor, plain.doubtful};
    wide.low = std::min(wide.low, wide.median / kTieFactor);
    wide.high = std::max(wide.high, wide.median * kTieFactor);
    samples.push_back({length, scale.x_of(length), wide});
  }
  if (samples.empty()) {
    return std::nullopt;
  }
  Crossover found{};
  found.earliest = stays_under_one_from(samples, &Figure::low);
  found.latest = stays_under_one_from(samples, &Figure::high);
  found.likeliest = stays_under_one_from(samples, &Figure::median);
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

std::string crossover_in_words(const Crossover& crossover, Scale scale) {
  const double x = crossover.likeliest;
  if (x == Crossover::kAlways) {
    return "from the start";
  }
  if (x == Crossover::kNever) {
    return scale.cells == 0 ? "at no length that was measured" : "at no fill that was measured";
  }
  const char* const about = crossover.doubtful ? "perhaps" : "about";
  if (scale.cells == 0) {
    return fmt::format("from a length of {} {}", about, document::rounded(std::round(x), 2));
  }
  if (scale.is_nearly_full(x)) {
    return fmt::format("when fewer than {} {} cells are left", about,
                       document::rounded(std::max(2.0, std::round(scale.cells_left(x))), 2));
  }
  return fmt::format("when the board is more than {} {:.0f}% full", about, scale.percent_full(x));
}

}  // namespace snake::report
