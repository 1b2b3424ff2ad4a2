#include "report/measure/measure.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <tuple>

#include "report/measure/trial.hpp"
#include "report/results/results_json.hpp"
#include "report/text.hpp"
#include "suite/build_info.hpp"

namespace snake::report {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void start_library(const Plan& plan) {
  // Flags that the library would otherwise take from the environment are set too.
  bench::initialize_library({"snake-report", bench::min_time_flag(plan.loop_seconds),
                             "--benchmark_filter=all", "--benchmark_repetitions=1",
                             "--benchmark_out="});
  bench::describe_build();
  // The library studies the machine once a process, which can take a second.
  benchmark::CPUInfo::Get();
  benchmark::SystemInfo::Get();
}

// Runs the points in rounds. A machine's speed drifts, so the points that the report compares
// stand next to each other in a round, and every second round runs backwards.
class Rounds {
 public:
  explicit Rounds(const Plan& plan)
      : plan_(plan), points_(bench::all_points(plan.scope)), seconds_(points_.size()) {
    for (const bench::Point& point : points_) {
      // Each trial inherits this heap. Results that were allocated as they came would leave holes
      // in it, and a list whose nodes fill such holes is walked at half the speed.
      outcomes_.push_back({point.name()});
      outcomes_.back().repetitions.reserve(static_cast<std::size_t>(plan.rounds) * 4096);
    }
  }

  std::vector<Outcome> run() {
    std::vector<std::size_t> order(points_.size());
    std::iota(order.begin(), order.end(), 0);
    const auto rank = [&](std::size_t i) {
      return std::tie(points_[i].family, points_[i].board, points_[i].length);
    };
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    for (int round = 0; round < plan_.rounds && (round == 0 || seconds_left() > 0); ++round) {
      std::vector<std::size_t> turns = order;
      if (round == 0) {
        // However slow a guest is, everything else gets measured.
        std::stable_partition(turns.begin(), turns.end(),
                              [&](std::size_t i) { return !is_guest(points_[i]); });
      }
      for (std::size_t done = 0; done < turns.size(); ++done) {
        show_progress(round, done, outcomes_[turns[done]].name);
        run_point(turns[done], round);
      }
      std::reverse(order.begin(), order.end());
    }
    fmt::print(stderr, "{}Measured {} points in {:.0f} s.\n", clear_line(), points_.size(),
               seconds_since(start_));
    return std::move(outcomes_);
  }

 private:
  double seconds_left() const { return plan_.seconds - seconds_since(start_); }
  const char* clear_line() const { return on_terminal_ ? "\r\x1b[K" : ""; }

  bool is_guest(const bench::Point& point) const {
    return std::count(plan_.scope.students.begin(), plan_.scope.students.end(), point.subject) > 0;
  }

  void show_progress(int round, std::size_t done, const std::string& name) const {
    if (!on_terminal_ && done > 0) {
      return;
    }
    const double by_rounds =
        (round + static_cast<double>(done) / static_cast<double>(points_.size())) / plan_.rounds;
    const double share = std::clamp(seconds_since(start_) / plan_.seconds, by_rounds, 1.0);
    fmt::print(stderr, "{}{:3.0f}%  round {} of up to {}{}", clear_line(), 100 * share, round + 1,
               plan_.rounds, on_terminal_ ? fmt::format("  {:.45}", name) : "\n");
  }

  void run_point(std::size_t index, int round) {
    Outcome& outcome = outcomes_[index];
    // A slow point would starve the others of rounds.
    const bool rests = seconds_[index] > plan_.point_seconds / 4 && round % 3 != 0;
    if (rests || !outcome.why_missing.empty()) {
      return;
    }
    if (seconds_left() <= 0) {
      outcome.why_missing = "the time ran out";
      return;
    }
    const Clock::time_point start = Clock::now();
    const Trial trial = run_trial(points_[index], plan_.point_seconds, seconds_left());
    seconds_[index] = seconds_since(start);
    if (trial.end == Trial::End::done) {
      outcome.repetitions += trial.text;
      points_[index].count = nullptr;  // once is enough
    } else {
      give_up(index, trial);
    }
  }

  // The longer snakes of a series would fare no better.
  void give_up(std::size_t index, const Trial& trial) {
    const bench::Point& point = points_[index];
    if (trial.end == Trial::End::failed) {
      const std::string message = fmt::format("{}: {}", point.name(), printable(trial.text));
      if (!is_guest(point)) {
        fmt::print(stderr, "{}", clear_line());
        throw std::runtime_error(message);
      }
      fmt::print(stderr, "{}{}; try ./run check {}\n", clear_line(), message, point.subject);
      outcomes_[index].repetitions.clear();
    }
    outcomes_[index].why_missing = trial.text;
    for (std::size_t i = index + 1; i < points_.size() && points_[i].series() == point.series();
         ++i) {
      outcomes_[i].why_missing =
          trial.end == Trial::End::failed ? "a shorter snake failed" : trial.text;
    }
  }

  const Plan& plan_;
  std::vector<bench::Point> points_;
  std::vector<double> seconds_;  // that each point took last time
  std::vector<Outcome> outcomes_;
  Clock::time_point start_ = Clock::now();
  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
};

}  // namespace

std::string measure(const Plan& plan) {
  start_library(plan);
  return merge_outcomes(Rounds(plan).run());
}

}  // namespace snake::report
