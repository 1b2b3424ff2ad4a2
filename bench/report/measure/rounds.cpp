#include "report/measure/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "report/analysis/conclusions.hpp"
#include "support/text.hpp"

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
      : plan_(plan), points_(points), machine_(machine), last_seconds_(points.size()) {}

  Results run() {
    std::vector<std::size_t> order(points_.size());
    std::iota(order.begin(), order.end(), 0);
    // However slow a student's variant is, everything else gets measured before it in round 0.
    const auto rank = [&](std::size_t i) {
      return std::tuple(round_ == 0 && is_students(i), points_[i].family, points_[i].board,
                        points_[i].length, i);
    };
    for (round_ = 0; round_ < plan_.fixed_rounds.value_or(kMostRounds); ++round_) {
      std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return round_ % 2 == 0 ? rank(a) < rank(b) : rank(b) < rank(a);
      });
      if (!runs_everything()) {
        const Results so_far = keep_calm(results_);
        calm_probe_ns_ = so_far.calm_probe_ns;
        deciding_ = deciding_points(so_far);
      }
      std::vector<std::size_t> due = order;
      std::erase_if(due, [&](std::size_t i) { return is_done(i); });
      if (due.empty() || (round_ > 0 && seconds_left() <= 0)) {
        break;
      }
      std::erase_if(due, [&](std::size_t i) { return skips_round(i); });
      if (!due.empty()) {
        const std::vector<Trial> trials =
            machine_.run({round_, due, seconds_left(), calm_probe_ns_});
        for (std::size_t i = 0; i < due.size(); ++i) {
          take(due[i], trials.at(i));
        }
      }
    }
    return std::move(results_);
  }

 private:
  // With fixed rounds, this only ends a round that waits for something for ever.
  double seconds_left() const {
    return plan_.fixed_rounds ? 3600 : plan_.seconds - machine_.seconds();
  }
  bool runs_everything() const { return plan_.fixed_rounds || round_ < kFullRounds; }
  bool is_costly(std::size_t i) const { return last_seconds_[i] > kCostlySeconds; }
  bool is_students(std::size_t i) const {
    return is_among(plan_.scope.students, points_[i].subject);
  }
  bool is_deciding(std::size_t i) const { return deciding_.contains(points_[i].name()); }

  Measurement& measurement(std::size_t i) {
    const bench::Point& point = points_[i];
    return results_.series[{point.family, point.subject, point.board}][point.length];
  }

  bool is_done(std::size_t i) {
    const std::size_t usual = is_deciding(i) ? plan_.enough_if_deciding : plan_.enough;
    const std::size_t costly = is_deciding(i) ? plan_.enough : plan_.enough_if_costly;
    return !measurement(i).why_missing.empty() ||
           (!runs_everything() &&
            measurement(i).calm_count(calm_probe_ns_) >= (is_costly(i) ? costly : usual));
  }

  // Whether a point that is not done leaves this round's time to those that need it more.
  bool skips_round(std::size_t i) {
    if (plan_.fixed_rounds || round_ % 4 == 0) {
      return false;
    }
    const bool very_slow = last_seconds_[i] > plan_.point_seconds / 4;
    if (very_slow && (round_ > 1 || is_students(i))) {
      return true;
    }
    return !runs_everything() && measurement(i).calm_count(calm_probe_ns_) >= kFewestCalm &&
           (!is_deciding(i) || (is_costly(i) && round_ % 2 != 0));
  }

  void take(std::size_t index, const Trial& trial) {
    const Measurement& taken = trial.measurement;
    Measurement& all = measurement(index);
    all.repetitions.insert(all.repetitions.end(), taken.repetitions.begin(),
                           taken.repetitions.end());
    all.counters.insert(taken.counters.begin(), taken.counters.end());
    all.why_missing = printable(taken.why_missing);
    last_seconds_[index] = trial.seconds;
    if (trial.failed) {
      const std::string message = fmt::format("{}: {}", points_[index].name(), all.why_missing);
      if (!is_students(index)) {
        throw std::runtime_error(message);
      }
      machine_.tell(fmt::format("{}; try ./run check {}", message, points_[index].subject));
      all = {.why_missing = all.why_missing};
    }
  }

  const Plan& plan_;
  const std::vector<bench::Point>& points_;
  Machine& machine_;
  Results results_;
  std::vector<double> last_seconds_;  // that each point's last repetition took, with its set-up
  int round_ = 0;
  double calm_probe_ns_ = 0;  // not known during the first rounds
  std::set<std::string> deciding_;
};

}  // namespace

Results run_rounds(const Plan& plan, const std::vector<bench::Point>& points, Machine& machine) {
  return Rounds(plan, points, machine).run();
}

Results keep_calm(Results results) {
  results.calm_probe_ns = results.find_calm_probe();
  std::size_t total = 0;
  std::size_t kept = 0;
  for (auto& entry : results.series) {
    for (auto& [length, measurement] : entry.second) {
      std::vector<Repetition>& all = measurement.repetitions;
      const std::size_t calm = measurement.calm_count(results.calm_probe_ns);
      std::stable_sort(all.begin(), all.end(),
                       [](const auto& a, const auto& b) { return a.probe_ns < b.probe_ns; });
      total += all.size();
      all.resize(std::min(all.size(), std::max(kFewestCalm, calm)));
      kept += all.size();
    }
  }
  results.facts["snake_set_aside"] = fmt::format("{} of {}", show(total - kept), show(total));
  return results;
}

}  // namespace snake::report
