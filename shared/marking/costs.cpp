#include "marking/costs.hpp"

#include <algorithm>
#include <array>

namespace snake::grader {
namespace {

// Longer snakes only sharpen a class. Code that goes wrong in one keeps the class that it had.
constexpr int kLongestRequired = 16384;

std::vector<double> amounts_in(const Series& series, double Point::*amount) {
  std::vector<double> amounts(series.points.size());
  std::ranges::transform(series.points, amounts.begin(), amount);
  return amounts;
}

// Sixteen times the length multiplies a logarithm by under 2, a square root by 4 and a linear cost
// by 16. A large fixed cost can hide that, but not that each rise is several times the one before.
// Such a rise must be well above the few hundred units by which a tree's rotations vary.
bool rises_steeply(const std::vector<double>& amounts) {
  constexpr double kClearRise = 600;
  const double first = amounts.rbegin()[2];
  const double second = amounts.rbegin()[1];
  const double third = amounts.back();
  const bool multiplies = third >= 3 * first || (third >= 2 * first && third >= 5 * amounts[0]);
  return (multiplies && third >= 1.3 * second && third > first + 10) ||
         (second > first && third - second >= std::max(kClearRise, 3 * (second - first)));
}

// A logarithm rises all the way, by equal steps. A hash table's cost moves with its load, but it
// does not keep rising. Where there are enough lengths, two steps together even out the noise.
bool rises_steadily(const std::vector<double>& amounts) {
  const std::size_t stride = amounts.size() >= 5 ? 2 : 1;
  const double whole = amounts.back() - amounts.front();
  bool is_steady = whole >= std::max(10.0, amounts[0] / 8);
  for (std::size_t i = stride; i < amounts.size(); ++i) {
    is_steady = is_steady && amounts[i] - amounts[i - stride] >= whole / 5;
  }
  return is_steady;
}

struct Source {
  Measure measure;
  Set<Operation> operations;
  Set<Shape> required;  // the code must be right on these; on the others it can only look slower
};

const std::array<Source, 5> kSources{{
    {Measure::move, {Operation::move}, {Shape::coil}},
    {Measure::grow, {Operation::grow, Operation::doubling}, {Shape::coil}},
    {Measure::collision, {Operation::miss, Operation::hit}, {Shape::coil}},
    {Measure::food, {Operation::food}, {Shape::coil}},
    {Measure::food_at_any_fill, {Operation::food}, {Shape::coil, Shape::crowded}},
}};

std::optional<Measured> worst_case(const Source& source, const std::vector<Series>& all) {
  std::optional<Measured> worst;
  Set<Shape> seen;
  for (const Series& series : all) {
    const bool is_required = source.required.has(series.shape);
    if (!source.operations.has(series.operation) ||
        (series.shape == Shape::crowded && !is_required)) {
      continue;
    }
    std::optional<Growth> growth = growth_of(series);
    if (!growth && is_required && (series.failure || series.operation != Operation::doubling)) {
      return {};
    }
    seen = seen | Set{series.shape};
    // A doubling holds more or fewer copies, depending on the array's first size and its factor.
    // A diagonal's board grows with the square of the length. So both can show only O(n).
    if (!is_required || series.operation == Operation::doubling) {
      growth = growth >= Growth::linear ? Growth::linear : Growth::constant;
    }
    if (!worst) {
      worst = {*growth, true, series, series};
    } else if (Amount(*growth) > worst->amount) {
      worst = {*growth, true, worst->usual, series};
    }
  }
  return source.required.without(seen).empty() ? worst : std::nullopt;
}

}  // namespace

bool Scheme::has_condition_on(Measure measure) const {
  const auto is_in = [&](const auto& owner) {
    return std::ranges::count(owner.conditions, measure, &Condition::measure) > 0;
  };
  return std::ranges::any_of(bounds, is_in) || (structure && is_in(*structure));
}

Growth growth_of(const std::vector<double>& amounts) {
  const auto last = amounts.rbegin();
  if (rises_steeply(amounts)) {
    return last[0] > 64 * last[2] ? Growth::quadratic : Growth::linear;
  }
  return rises_steadily(amounts) ? Growth::logarithmic : Growth::constant;
}

// A stack that overflows is the memory stage's business. The lengths before it still count.
std::optional<Growth> growth_of(const Series& series) {
  const bool went_wrong = series.failure && series.failure->length <= kLongestRequired &&
                          series.failure->cause != Cause::stack_overflow;
  if (went_wrong || series.points.size() < 3) {
    return {};
  }
  return growth_of(amounts_in(series, &Point::work));
}

bool prints_the_body(const Series& series) {
  return series.points.size() >= 3 && series.points.back().printed > 100 &&
         growth_of(amounts_in(series, &Point::printed)) >= Growth::linear;
}

std::vector<Series> too_slow_for_long_snakes(const std::vector<Series>& all) {
  constexpr double kMostWorkPerSegment = 2000;
  const Set<Operation> whole{Operation::constructor, Operation::segments, Operation::destructor};
  std::vector<Series> slow;
  std::ranges::copy_if(all, std::back_inserter(slow), [&](const Series& series) {
    return whole.has(series.operation) && series.shape == Shape::coil &&
           growth_of(series) >= Growth::linear &&
           series.points.back().work * kLongestSnake / series.points.back().length >
               kMostWorkPerSegment;
  });
  return slow;
}

Costs costs_of(const Facts& facts) {
  Costs costs;
  for (const Source& source : kSources) {
    if (const std::optional<Measured> worst = worst_case(source, facts.series)) {
      costs[source.measure] = *worst;
    }
  }
  if (facts.copies_linear_bytes && costs.contains(Measure::grow)) {
    costs[Measure::grow].amount = std::max(costs[Measure::grow].amount, Amount(Growth::linear));
  }
  for (const auto& [measure, figure] : facts.figures) {
    costs[measure] = {figure.value, figure.is_checked};
  }
  return costs;
}

Call function_of(Measure measure) {
  constexpr std::array kFunctions{
      Call::move_to, Call::grow_to,     Call::at,          Call::choose_food, Call::choose_food,
      Call::grow_to, Call::constructor, Call::grow_to,     Call::move_to,     Call::grow_to,
      Call::move_to, Call::move_to,     Call::constructor, Call::constructor, Call::at,
      Call::at,      Call::constructor, Call::choose_food};
  return kFunctions.at(static_cast<std::size_t>(measure));
}

}  // namespace snake::grader
