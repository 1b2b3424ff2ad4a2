#include "report/measure/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "report/analysis/conclusions.hpp"

namespace snake::report {
namespace {

constexpr int kFullRounds = 3;  // at the start, in which every point runs
constexpr int kMostRounds = 300;
constexpr std::size_t kFewestCalm = 3;   // a point with fewer takes part in every round
constexpr double kCostlySeconds = 0.03;  // a usual repetition takes a fifth of this

// A machine's speed drifts, so the points that the report compares stand next to each other in a
// round, and every second round runs backwards.
class Rounds {
 public:
  Rounds(const Plan& plan, const std::vector<bench::Point>& points, Machine& machine)
      : plan_(plan), machine_(machine), order_(points.size()), last_seconds_(points.size()) {
    for (const bench::Point& point : points) {
      outcomes_.push_back({{point.family, point.subject, point.board}, point.length});
    }
    std::iota(order_.begin(), order_.end(), 0);
    const auto rank = [&](std::size_t i) {
      return std::tie(points[i].family, points[i].board, points[i].length);
    };
    std::stable_sort(order_.begin(), order_.end(),
                     [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
  }

  std::vector<Outcome> run() {
    for (round_ = 0; round_ < plan_.fixed_rounds.value_or(kMostRounds); ++round_) {
      const std::vector<std::size_t> wanted = wanted_points();
      if (wanted.empty() || (round_ > 0 && seconds_left() <= 0)) {
        break;
      }
      run_round(wanted);
      std::reverse(order_.begin(), order_.end());
    }
    return std::move(outcomes_);
  }

 private:
  // With fixed rounds, this only ends a repetition that waits for something for ever.
  double seconds_left() const {
    return plan_.fixed_rounds ? 100 * plan_.point_seconds : plan_.seconds - machine_.seconds();
  }
  bool runs_everything() const { return plan_.fixed_rounds || round_ < kFullRounds; }
  bool is_costly(std::size_t i) const { return last_seconds_[i] > kCostlySeconds; }
  bool is_students(std::size_t i) const {
    return is_among(plan_.scope.students, outcomes_[i].series.subject);
  }
  bool is_deciding(std::size_t i) const { return deciding_.contains(outcomes_[i].name()); }

  // The points that do not have enough calm repetitions yet, in this round's order.
  std::vector<std::size_t> wanted_points() {
    if (!runs_everything()) {
      const Results so_far = times_of(outcomes_);
      calm_probe_ns_ = so_far.calm_probe_ns;
      deciding_ = deciding_points(so_far);
    }
    std::vector<std::size_t> wanted = order_;
    std::erase_if(wanted, [&](std::size_t i) {
      const std::size_t usual = is_deciding(i) ? plan_.enough_if_deciding : plan_.enough;
      const std::size_t costly = is_deciding(i) ? plan_.enough : plan_.enough_if_costly;
      return !outcomes_[i].why_missing.empty() ||
             (!runs_everything() &&
              outcomes_[i].calm_count(calm_probe_ns_) >= (is_costly(i) ? costly : usual));
    });
    return wanted;
  }

  // Whether a wanted point leaves this round's time to those that need it more.
  bool skips_round(std::size_t i) const {
    if (plan_.fixed_rounds || round_ % 4 == 0) {
      return false;
    }
    const bool very_slow = last_seconds_[i] > plan_.point_seconds / 4;
    if (very_slow && (round_ > 1 || is_students(i))) {
      return true;
    }
    return !runs_everything() && outcomes_[i].calm_count(calm_probe_ns_) >= kFewestCalm &&
           (!is_deciding(i) || (is_costly(i) && round_ % 2 != 0));
  }

  void run_round(std::vector<std::size_t> due) {
    std::erase_if(due, [&](std::size_t i) { return skips_round(i); });
    if (round_ == 0) {
      // However slow a student's variant is, everything else gets measured.
      std::stable_partition(due.begin(), due.end(), [&](std::size_t i) { return !is_students(i); });
    }
    if (!due.empty()) {
      machine_.begin_round();
    }
    for (std::size_t done = 0; done < due.size(); ++done) {
      machine_.show_progress({round_, done, due.size(), outcomes_[due[done]].name()});
      run_point(due[done]);
    }
  }

  void run_point(std::size_t index) {
    Outcome& outcome = outcomes_[index];
    if (!outcome.why_missing.empty()) {
      return;
    }
    if (seconds_left() <= 0) {
      outcome.why_missing = "the time ran out";
      return;
    }
    const double start = machine_.seconds();
    Trial trial = machine_.run(
        {index, outcome.repetitions.empty(), plan_.point_seconds, seconds_left(), calm_probe_ns_});
    last_seconds_[index] = machine_.seconds() - start - trial.seconds_waited;
    if (trial.end == Trial::End::done) {
      outcome.repetitions.push_back(std::move(trial.repetition));
    } else {
      give_up(index, trial);
    }
  }

  // The longer snakes of a series would do no better, so they are given up too.
  void give_up(std::size_t index, const Trial& trial) {
    Outcome& outcome = outcomes_[index];
    const bool failed = trial.end == Trial::End::failed;
    if (failed) {
      const std::string message = fmt::format("{}: {}", outcome.name(), printable(trial.why));
      if (!is_students(index)) {
        throw std::runtime_error(message);
      }
      machine_.tell(fmt::format("{}; try ./run check {}", message, outcome.series.subject));
      outcome.repetitions.clear();
    }
    outcome.why_missing = trial.why;
    for (std::size_t i = index + 1;
         i < outcomes_.size() && name_of(outcomes_[i].series) == name_of(outcome.series); ++i) {
      outcomes_[i].why_missing = failed ? "a shorter snake failed" : trial.why;
    }
  }

  const Plan& plan_;
  Machine& machine_;
  std::vector<Outcome> outcomes_;
  std::vector<std::size_t> order_;
  std::vector<double> last_seconds_;  // that each point's last repetition took, with its set-up
  int round_ = 0;
  double calm_probe_ns_ = 0;  // not known during the first rounds
  std::set<std::string> deciding_;
};

}  // namespace

std::vector<Outcome> run_rounds(const Plan& plan, const std::vector<bench::Point>& points,
                                Machine& machine) {
  return Rounds(plan, points, machine).run();
}

}  // namespace snake::report
