// The table of costs, and why a bound is missed. No advice here assumes a data structure: that is
// for the lecturer's hints.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "feedback/words.hpp"

namespace snake::grader {
namespace {

struct MeasureWords {
  std::string_view label;
  std::string_view advice;
};

constexpr std::string_view kLessWork =
    "Find the loop or the copy in this call that takes longer as the snake grows.";
constexpr std::string_view kAsOnTheSheet =
    "Compare what your code allocates with what the sheet asks for.";

// In the order of Measure.
constexpr std::array<MeasureWords, 18> kMeasureWords{{
    {"move", kLessWork},
    {"grow", kLessWork},
    {"collision", kLessWork},
    {"food", kLessWork},
    {"food at any fill", "Find the work in this call that grows when few cells are empty."},
    {"bytes per segment", "Add up the bytes that one more segment needs, with any spare room."},
    {"bytes per board cell", "Add up the bytes that one more cell of the board needs."},
    {"heap blocks per segment", kAsOnTheSheet},
    {"allocations per move", "Find where a move asks for memory, also inside a container."},
    {"allocations to grow by 2048", kAsOnTheSheet},
    {"bytes changed per move", "Find what a move writes, besides the two ends of the snake."},
    {"bytes added per move", "Find the memory that a move takes and never gives back."},
    {"bytes at the start", "Add up what the constructor allocates for the smallest snake."},
    {"bytes in static variables", "Keep the snake's storage in members of its class."},
    {"nodes linked from one table", kAsOnTheSheet},
    {"nodes with two children", kAsOnTheSheet},
    {"different values per cell", kAsOnTheSheet},
    {"random draws per food", "Find where a draw can fail, so that it must be made again."},
}};

const MeasureWords& words_for(Measure measure) {
  return kMeasureWords.at(static_cast<std::size_t>(measure));
}

std::string to_text(const Amount& amount) {
  if (const Growth* growth = std::get_if<Growth>(&amount)) {
    return std::string(kGrowthNames.at(static_cast<std::size_t>(*growth)));
  }
  const double value = std::get<double>(amount);
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

Call function_of(Operation operation) {
  constexpr std::array kFunctions{Call::constructor, Call::segments,    Call::at,
                                  Call::at,          Call::choose_food, Call::move_to,
                                  Call::grow_to,     Call::grow_to,     Call::destructor};
  return kFunctions.at(static_cast<std::size_t>(operation));
}

// Such as "for a straight snake it is 40 at a length of 32, and 610 at 512".
std::string describe(const Series& series) {
  constexpr std::array kShapes{"",
                               "on a nearly full board ",
                               "for a straight snake ",
                               "for a straight snake ",
                               "for a snake on a diagonal ",
                               "for a snake on a diagonal "};
  const Point& first = series.points.front();
  const Point& last = series.points.back();
  return fmt::format("{}{}it is {:.0f} at a length of {}, and {:.0f} at {}",
                     kShapes.at(static_cast<std::size_t>(series.shape)),
                     series.operation == Operation::hit        ? "for cells of the body "
                     : series.operation == Operation::doubling ? "with every copy included "
                                                               : "",
                     first.work, first.length, last.work, last.length);
}

constexpr std::string_view kPrintsAreTheCause =
    "Printing is the cause: each call prints more as the snake grows.\n";
constexpr std::string_view kRemovePrints = "Remove the loop that prints, and check again.";

constexpr std::array kShownLengths{64, 1024, 16384};

std::string row_of(const Measured& measured) {
  std::string row;
  for (const int length : kShownLengths) {
    const std::vector<Point>& points = measured.usual->points;
    const auto point = std::ranges::find(points, length, &Point::length);
    row += fmt::format("{:>9}", point == points.end() ? "-" : fmt::format("{:.0f}", point->work));
  }
  row += "   " + to_text(measured.amount);
  if (Amount(*growth_of(*measured.worst)) < measured.amount) {
    return row + ", by the bytes that it allocates\n";
  }
  const bool is_usual = measured.worst->operation == measured.usual->operation &&
                        measured.worst->shape == measured.usual->shape;
  return row + (is_usual ? "\n" : fmt::format("\n    but {}\n", describe(*measured.worst)));
}

std::string table_of(const Facts& facts, const Costs& costs) {
  std::string work;
  std::string memory;
  for (std::size_t i = 0; i < kMeasureWords.size(); ++i) {
    const auto measure = static_cast<Measure>(i);
    const auto found = costs.find(measure);
    const std::string_view label = words_for(measure).label;
    if (is_growth(measure) && (found != costs.end() || measure != Measure::food_at_any_fill)) {
      work += fmt::format("  {:<28}{}", label,
                          found == costs.end() ? "  not measured, since its answers are wrong\n"
                                               : row_of(found->second));
    } else if (found != costs.end() && found->second.is_checked) {
      memory += fmt::format("  {:<28}{:>9}\n", label, to_text(found->second.amount));
    }
  }
  const std::string heading =
      fmt::format("{:<30}{:>9}\n", "work per call, at a length of", fmt::join(kShownLengths, ""));
  return (facts.can_count ? heading + work : "") + "memory\n" + memory;
}

}  // namespace

// A fault may show only in the long snakes that are measured.
Part explain_costs(const Quoter& quoter, const Facts& facts, const Costs& costs) {
  Part part{std::string(kCostPart), 0, 0, {Outcome::passed, table_of(facts, costs)}};
  const auto failed = std::ranges::find_if(facts.series, [](const Series& series) {
    return series.shape == Shape::coil && series.failure && !growth_of(series) &&
           series.operation != Operation::destructor;
  });
  if (failed != facts.series.end() && !facts.faults.empty()) {
    part.finding.outcome = Outcome::not_run;
    part.remark = " for the operations that give wrong answers";
  } else if (failed != facts.series.end()) {
    const Call function = function_of(static_cast<Operation>(failed->failure->step));
    part.finding.outcome = failed->failure->outcome;
    part.finding.summary = fmt::format("{} goes wrong in a long snake", name_of(function));
    part.remark = " in a long snake";
    part.finding.detail += fmt::format(
        "{} went wrong in a snake that started at a length of {}, though short snakes are right.\n",
        name_of(function), failed->failure->length);
    quoter.point_at("Look at", function, part.finding);
    part.finding.detail += "Next:  Look for a fixed size, or a type that is too small.\n";
  }
  return part;
}

Finding explain_misses(const Quoter& quoter, const std::vector<Miss>& misses, const Facts& facts,
                       const Costs& costs, const std::string& hint) {
  Finding finding{Outcome::not_met};
  std::string advice = hint;
  for (const auto& [condition, amount] : misses) {
    const MeasureWords& words = words_for(condition.measure);
    const std::string limit = fmt::format("must be at {} {}", condition.is_upper ? "most" : "least",
                                          to_text(condition.limit));
    finding.summary =
        finding.summary.empty() ? fmt::format("{} {}", words.label, limit) : finding.summary;
    finding.detail += fmt::format("{}: {}, but {}\n", words.label, to_text(amount), limit);
    advice = advice.empty() ? words.advice : advice;
    if (const std::optional<Series>& worst = costs.at(condition.measure).worst;
        worst && condition.is_upper) {
      finding.detail +=
          condition.measure == Measure::grow && facts.copies_linear_bytes
              ? "An array grows by a constant step, so it is copied again and again.\n"
              : fmt::format("The work per call grows: {}.\n", describe(*worst));
      finding.detail += prints_the_body(*worst) ? kPrintsAreTheCause : "";
      advice = prints_the_body(*worst) ? kRemovePrints : advice;
    }
    quoter.point_at("Look at", function_of(condition.measure), finding);
  }
  finding.detail += advice.empty() ? "" : fmt::format("Next:  {}\n", advice);
  return finding;
}

Finding explain_too_slow(const Quoter& quoter, const Series& series) {
  const Call function = function_of(series.operation);
  Finding finding{.outcome = Outcome::too_slow,
                  .summary = fmt::format("{} takes far more than O(n) time", name_of(function))};
  finding.detail = fmt::format("{}. Its work per segment grows: {}.\n{}", finding.summary,
                               describe(series), prints_the_body(series) ? kPrintsAreTheCause : "");
  quoter.point_at("Look at", function, finding);
  finding.detail += fmt::format(
      "Next:  {}\n", prints_the_body(series)
                         ? kRemovePrints
                         : "Look for O(n) work that is done once per segment, such as a search, or "
                           "inserting at the front of a vector.");
  return finding;
}

}  // namespace snake::grader
