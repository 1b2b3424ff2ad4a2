#include "checker/cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "support/text.hpp"

namespace snake::grader {
namespace {

// The cost of one operation, by its name and then by the snake's length.
using Table = std::map<std::string, std::map<int, double>, std::less<>>;

// How far a cost may rise from the shortest snake to the longest, 256 times its length, and still
// count as constant. Times are noisy and feel the caches, so they cannot show O(log n).
constexpr double kFlatCount = 1.3;
constexpr double kFlatTime = 5;
constexpr std::uint64_t kTimedRepeats = 7;

// The cheapest window at each length. Callgrind leaves its counts in `dumps`, a file a window.
std::optional<Table> read_windows(const std::string& lines, const std::optional<fs::path>& dumps) {
  Table table;
  std::istringstream words(lines);
  std::string operation;
  int length = 0;
  double cost = 0;
  for (int window = 1; words >> operation >> length >> cost; ++window) {
    if (dumps) {
      const std::string dump = read_file_or_empty(*dumps / fmt::format("counts.{}", window));
      cost = std::atof(std::string(after(dump, "\nsummary: ")).c_str());
      if (cost <= 0) {
        return {};
      }
    }
    double& cheapest = table[operation].try_emplace(length, cost / kWindow).first->second;
    cheapest = std::min(cheapest, cost / kWindow);
  }
  return table;
}

// The last length is 16 times the one before. That multiplies a logarithm by 1.4, a linear cost by
// up to 16 and a quadratic one by up to 256.
double growth_class(const std::map<int, double>& costs, double flat) {
  const double last = costs.at(kLengths[2]);
  if (last <= flat * costs.at(kLengths[0]) || last <= costs.at(kLengths[1]) * 1.05) {
    return 0;
  }
  const double last_step = last / costs.at(kLengths[1]);
  if (last_step < 1.7) {
    return 1;
  }
  return last_step < 80 ? 2 : 3;
}

void add_growth(const Table& table, bool counted, Costs& costs) {
  std::string& text = costs.finding.detail;
  text += fmt::format("{:<28}",
                      counted ? "instructions, at a length of" : "nanoseconds, at a length of");
  for (const int length : kLengths) {
    text += fmt::format("{:>9}", length);
  }
  text += "\n";
  for (const Measure& measure : kMeasures) {
    if (const auto row = table.find(measure.key); row != table.end()) {
      const double growth = growth_class(row->second, counted ? kFlatCount : kFlatTime);
      costs.values[row->first] = growth;
      text += fmt::format("  {:<26}", measure.label);
      for (const auto& [length, cost] : row->second) {
        text += fmt::format("{:>9.0f}", cost);
      }
      text += fmt::format("   {}\n", format_value(measure, growth));
    }
  }
  if (!counted) {
    text +=
        "Timed, without valgrind: figures vary from run to run, and O(log n) can pass for O(1).\n";
  }
}

void add_heap(const std::string& lines, Costs& costs) {
  std::istringstream words(lines);
  std::string key;
  for (double value = 0; words >> key >> value;) {
    costs.values[key] = value;
  }
  costs.finding.detail += "heap\n";
  for (const Measure& measure : kMeasures) {
    if (!measure.is_growth) {
      costs.finding.detail +=
          fmt::format("  {:<28}{:>7}\n", measure.label,
                      format_value(measure, costs.values[std::string(measure.key)]));
    }
  }
}

}  // namespace

std::string format_value(const Measure& measure, double value) {
  if (measure.is_growth) {
    return std::string(kGrowthClasses[static_cast<std::size_t>(value)]);
  }
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

Costs measure_costs(const Submission& submission, const Program& checking, const Program& measuring,
                    CostPlan plan, const fs::path& folder) {
  const Finding heap = run_task(submission, checking, {kHeapTask, 1}, folder / "heap");
  if (!heap.passed()) {
    return {heap};
  }

  Task task{plan.with_food ? kCostTask : kCostTaskWithoutFood, 1, Purpose::measuring};
  std::optional<Table> table;
  if (plan.with_valgrind) {
    task.tool = {"valgrind",
                 "--tool=callgrind",
                 "--callgrind-out-file=counts",
                 "--vgdb=no",
                 fmt::format("--zero-before={}", kWindowFunction),
                 fmt::format("--dump-after={}", kWindowFunction)};
    if (const Finding run = run_task(submission, measuring, task, folder / "counted");
        run.passed()) {
      table = read_windows(run.detail, folder / "counted");
    }
  }
  const bool counted = table.has_value();
  if (!counted) {
    // If valgrind is missing or cannot run here, that is not the student's fault.
    task.tool.clear();
    task.number = kTimedRepeats;
    const Finding run = run_task(submission, measuring, task, folder / "timed");
    if (!run.passed()) {
      return {run};
    }
    table = read_windows(run.detail, {});
  }

  Costs costs{{std::string(kPassed)}};
  add_growth(*table, counted, costs);
  add_heap(heap.detail, costs);
  return costs;
}

}  // namespace snake::grader
