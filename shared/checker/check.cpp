#include "checker/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "conformance/suite.hpp"

namespace snake::grader {
namespace {

using conformance::kStages;

constexpr const char* kCompileError = "compile error";

// Looks from `first` on, so that a bound may have the name of a stage.
bool has_passed(const std::vector<Part>& parts, std::string_view name, std::size_t first = 0) {
  const auto named = [&](const Part& part) { return part.name == name; };
  const auto begin = parts.begin() + static_cast<std::ptrdiff_t>(first);
  return std::find_if(begin, parts.end(), named)->finding.passed();
}

Finding judge(const Bound& bound, const Costs& costs) {
  Finding finding{std::string(kPassed)};
  for (const Condition& condition : bound.conditions) {
    const Measure& measure = *condition.measure;
    const auto found = costs.values.find(measure.key);
    if (found == costs.values.end()) {
      return {std::string(kNotRun)};
    }
    const double value = found->second;
    if (condition.is_upper ? value > condition.limit : value < condition.limit) {
      finding.kind = "not met";
      finding.detail += fmt::format(
          "{}: {}, but must be at {} {}\n", measure.label, format_value(measure, value),
          condition.is_upper ? "most" : "least", format_value(measure, condition.limit));
    }
  }
  return finding;
}

void judge_bounds(const Exercise& exercise, const Costs& costs, std::vector<Part>& parts) {
  const std::size_t first = kStages.size() + 1;
  for (std::size_t i = 0; i < exercise.bounds.size(); ++i) {
    const Bound& bound = exercise.bounds[i];
    Finding finding = judge(bound, costs);
    if (finding.passed() && !bound.needs.empty() && !has_passed(parts, bound.needs, first)) {
      finding = {"not met", fmt::format("It counts only together with \"{}\".\n", bound.needs)};
    }
    parts[first + i].finding = finding;
  }
}

void run_parts(const Submission& submission, const Settings& settings, Report& report) {
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();

  // With a core to spare, the second program is built early in the hope that it will be needed.
  Program checking;
  std::optional<Program> measuring;
  const auto build_for_measuring = [&] {
    measuring = build_program(submission, Purpose::measuring, folder / "measuring");
  };
  in_parallel(settings.jobs > 1 ? 2 : 1, settings.jobs, [&](std::size_t index) {
    if (index == 0) {
      checking = build_program(submission, Purpose::checking, folder / "checking");
    } else {
      build_for_measuring();
    }
  });
  report.build = {checking.path.empty() ? kCompileError : std::string(kPassed), checking.messages};
  if (!report.build.passed()) {
    return;
  }

  std::vector<Part>& parts = report.parts;
  in_parallel(kStages.size(), settings.jobs, [&](std::size_t index) {
    const std::string_view stage = kStages[index];
    parts[index].finding = run_task(submission, checking, {stage, settings.seed}, folder / stage);
  });

  // A wrong answer can be had at any price.
  Finding& cost = parts[kStages.size()].finding;
  if (!has_passed(parts, "move") || !has_passed(parts, "grow") || !has_passed(parts, "collide")) {
    cost.detail = "Cost is measured once move, grow and collide pass.\n";
    return;
  }
  if (!measuring) {
    build_for_measuring();
  }
  if (measuring->path.empty()) {
    cost = {kCompileError, measuring->messages};
    return;
  }
  const CostPlan plan{has_passed(parts, "food"), settings.with_valgrind};
  const Costs costs = measure_costs(submission, checking, *measuring, plan, folder);
  cost = costs.finding;
  judge_bounds(settings.exercise, costs, parts);
}

}  // namespace

double Report::score() const {
  return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                               std::mem_fn(&Part::score));
}

double Report::max_score() const {
  return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                               std::mem_fn(&Part::weight));
}

bool Report::passed() const {
  return std::all_of(parts.begin(), parts.end(),
                     [](const Part& part) { return part.finding.passed(); });
}

std::vector<Part> parts_of(const Exercise& exercise) {
  const Finding not_run{std::string(kNotRun)};
  std::vector<Part> parts;
  parts.reserve(kStages.size() + 1 + exercise.bounds.size());
  for (const std::string_view stage : kStages) {
    parts.push_back({std::string(stage), exercise.weights.find(stage)->second, not_run});
  }
  parts.push_back({std::string(kCostStage), 0, not_run});
  for (const Bound& bound : exercise.bounds) {
    parts.push_back({bound.name, bound.weight, not_run});
  }
  return parts;
}

Report check(const Submission& submission, const Settings& settings) {
  const auto start = std::chrono::steady_clock::now();
  Report report{settings.exercise.title,
                {"no source file", submission.problem + "\n"},
                parts_of(settings.exercise)};
  if (submission.problem.empty()) {
    run_parts(submission, settings, report);
  }
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return report;
}

}  // namespace snake::grader
