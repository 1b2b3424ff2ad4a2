#include "checker/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <numeric>

#include "checker/marks.hpp"
#include "checker/source_text.hpp"
#include "checker/system.hpp"

namespace snake::grader {
namespace {

// Shrinking a failure takes time, and a student fixes the first ones first.
constexpr std::size_t kMostFullExplanations = 3;

// These change what is measured, or how its answers are checked.
const Workarounds kAffectMeasuring{Workaround::reversed_segments, Workaround::zeroed_memory,
                                   Workaround::constructor, Workaround::segments};

class Examiner {
 public:
  Examiner(const Submission& submission, const Settings& settings)
      : submission_(submission),
        settings_(settings),
        scheme_(settings.scheme),
        base_{.seed = settings.seed,
              .prints = has_prints(submission.all_code()),
              .allows_quadratic = scheme_.is_all_or_nothing} {}

  void examine(Report& report) {
    // With a core to spare, cost is measured meanwhile, in the hope that no workaround is needed.
    if (settings_.jobs > 1) {
      early_costs_ = std::async(std::launch::async, [&] { return measure({}); });
    }
    const Program program =
        build_runner(submission_, Purpose::checking, folder("checking"), settings_.precompiled);
    report.build = {program.path.empty() ? Outcome::compile_error : Outcome::passed,
                    program.messages};
    if (program.path.empty()) {
      blame_failed_build(program);
      return;
    }
    Runner checking(program, Purpose::checking, base_, settings_.seconds);
    for (std::size_t i = 0; i < scheme_.games.size(); ++i) {
      write_file(folder("checking") / "games" / fmt::format("{}.snake", i), scheme_.games[i].text);
    }
    // Working functions in the place of several empty ones would earn marks for no work.
    const bool works_around = !scheme_.is_all_or_nothing && count_empty_functions(submission_) <= 1;
    const StagePlan plan{scheme_.weights.contains(Stage::tests), works_around,
                         [&](const FailedTest& test) { return passes_without_prints(test); }};
    found_.results = run_stages(checking, plan);
    name_own_games();
    explain_faults(checking);
    found_.forbidden =
        look_for_forbidden(submission_, scheme_, checking, found_.results.workarounds);
    if (may_measure()) {
      measure_memory(checking, found_.results.workarounds, found_.costs);
      if (!settings_.skips_unmarked_costs || may_be_the_structure()) {
        measure_speed(checking, report);
      }
    }
    award_marks(submission_, scheme_, found_, report);
  }

 private:
  fs::path folder(const char* name) const { return scratch_.path() / name; }

  static void blame_failed_build(const Program& program) {
    if (program.timed_out) {
      throw NoAnswer(Outcome::timed_out, "");
    }
    if (!program.code_is_to_blame) {
      require_working_machine();
    }
  }

  // Only one thread at a time may use it.
  Runner& measuring() {
    if (!measuring_) {
      measuring_.emplace(
          build_runner(submission_, Purpose::measuring, folder("measuring"), settings_.precompiled),
          Purpose::measuring, base_, 2 * settings_.seconds);
    }
    return *measuring_;
  }

  // A print of the whole snake calls segments(), which takes O(n) time even if nothing is printed.
  // If every answer is still right without those calls, then they served only the prints.
  std::optional<Costs> measure_without_printed_segments(Workarounds workarounds) {
    const std::optional<Submission> quiet =
        base_.prints ? without_calls_of_segments(submission_) : std::nullopt;
    if (!quiet) {
      return {};
    }
    Runner runner(build_runner(*quiet, Purpose::measuring, folder("quiet"), settings_.precompiled),
                  Purpose::measuring, base_, 2 * settings_.seconds);
    if (runner.program().path.empty()) {
      return {};
    }
    const Costs costs = measure_operations(runner, workarounds, settings_.with_valgrind);
    return costs.failures.empty() ? std::optional(costs) : std::nullopt;
  }

  Costs measure(Workarounds workarounds) {
    if (const std::optional<Costs> costs = measure_without_printed_segments(workarounds)) {
      return *costs;
    }
    return measuring().program().path.empty()
               ? Costs()
               : measure_operations(measuring(), workarounds, settings_.with_valgrind);
  }

  bool passes_without_prints(const FailedTest& test) {
    if (!base_.prints) {
      return false;
    }
    if (early_costs_.valid()) {
      early_costs_.wait();
    }
    return !measuring().program().path.empty() &&
           measuring().run_trials(test.stage, {test.trial}).front().passed();
  }

  void name_own_games() {
    const auto name = [&](FailedTest& test) {
      if (test.stage == Stage::tests) {
        const OwnGame& game = scheme_.games[test.trial.test];
        test.name = game.is_hidden ? "a hidden game" : game.name;
      }
    };
    std::for_each(found_.results.stages.back().failures.begin(),
                  found_.results.stages.back().failures.end(), name);
    for (Fault& fault : found_.results.faults) {
      name(fault.first);
    }
  }

  void explain_faults(Runner& checking) {
    for (const Fault& fault : found_.results.faults) {
      const bool is_hidden =
          fault.first.stage == Stage::tests && scheme_.games[fault.first.trial.test].is_hidden;
      found_.findings.push_back(is_hidden || found_.findings.size() >= kMostFullExplanations
                                    ? explain_briefly(submission_, fault)
                                    : explain_fault(submission_, checking, fault));
    }
  }

  bool has_passed(Stage stage) const {
    return found_.results.stages[static_cast<std::size_t>(stage)].failures.empty();
  }

  bool may_measure() const {
    return !scheme_.is_all_or_nothing ||
           (has_passed(Stage::move) && has_passed(Stage::grow) && has_passed(Stage::collide));
  }

  bool may_be_the_structure() const {
    const auto is_against = [](const Judgement& one) {
      return one.result == Judgement::Result::not_met;
    };
    return !is_against(found_.forbidden) &&
           !(scheme_.structure && is_against(judge(submission_, scheme_.structure->conditions,
                                                   found_.costs, Evidence::any)));
  }

  void measure_speed(Runner& checking, Report& report) {
    const Workarounds workarounds = found_.results.workarounds;
    const bool is_measured = early_costs_.valid();
    Costs costs = is_measured ? early_costs_.get() : Costs();
    if (!is_measured || (!costs.failures.empty() && !(workarounds & kAffectMeasuring).empty())) {
      costs = measure(workarounds);
    }
    if (const Program& program = measuring().program(); program.path.empty()) {
      blame_failed_build(program);
      report.notes +=
          "The code does not compile when Tracked<T> is plain T, so its speed was not measured:\n" +
          program.messages;
      report.review.emplace_back("it compiles for the tests, but not for measuring");
    } else {
      report.cost_method = costs.is_counted ? CostMethod::counted : CostMethod::timed;
    }
    if (scheme_.is_all_or_nothing && !has_passed(Stage::food)) {
      costs.values.erase("food");
    }
    costs.values.merge(found_.costs.values);
    costs.table += found_.costs.table;
    look_for_constant_step(checking, workarounds, costs);
    found_.costs = costs;
  }

  const Submission& submission_;
  const Settings& settings_;
  const Scheme& scheme_;
  Request base_;
  ScratchFolder scratch_;
  std::optional<Runner> measuring_;
  Examination found_;
  std::future<Costs> early_costs_;  // last, so that its thread ends before the rest is destroyed
};

void examine(const Submission& submission, const Settings& settings, Report& report) {
  try {
    Examiner(submission, settings).examine(report);
  } catch (const NoAnswer& failure) {
    report = blank_report(settings.scheme);
    report.build = explain_no_answer(submission, failure, settings.seconds);
    report.is_final = failure.outcome != Outcome::timed_out;
  }
  // A disk that fills in the middle of a check can look like any fault of the code.
  if (!report.passed() && !machine_troubles().empty()) {
    require_working_machine();
  }
}

}  // namespace

double Report::score() const {
  const double sum = std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                                           std::mem_fn(&Part::score));
  return std::round(sum * 1e6) / 1e6;
}

double Report::max_score() const {
  return std::transform_reduce(parts.begin(), parts.end(), 0.0, std::plus(),
                               std::mem_fn(&Part::weight));
}

bool Report::passed() const {
  return structure.passed() && std::all_of(parts.begin(), parts.end(),
                                           [](const Part& part) { return part.finding.passed(); });
}

Report blank_report(const Scheme& scheme) {
  Report report{scheme.title, {}};
  for (const auto& [stage, weight] : scheme.weights) {
    report.parts.push_back({std::string(name_of(stage)), weight});
  }
  report.parts.push_back({std::string(kCostPart), 0});
  for (const Bound& bound : scheme.bounds) {
    report.parts.push_back({bound.name, bound.weight});
  }
  return report;
}

Report check(const Submission& submission, const Settings& settings) {
  const auto start = std::chrono::steady_clock::now();
  Report report = blank_report(settings.scheme);
  if (submission.problem.empty()) {
    examine(submission, settings, report);
  } else {
    report.build = {Outcome::no_source_file, submission.problem + "\n"};
  }
  if (!report.build.passed()) {
    report.review.push_back(submission.problem.empty() ? std::string(name_of(report.build.outcome))
                                                       : submission.problem);
  }
  if (!submission.guess.empty()) {
    report.notes += fmt::format("The checker {}.\n", submission.guess);
    report.review.push_back(submission.guess);
  }
  if (report.cost_method == CostMethod::timed && settings.with_valgrind) {
    report.review.emplace_back("costs were timed, as valgrind did not run");
  }
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return report;
}

}  // namespace snake::grader
