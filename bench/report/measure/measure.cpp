#include "report/measure/measure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>

#include "report/measure/rounds.hpp"
#include "report/results/write_json.hpp"
#include "suite/build_info.hpp"

namespace snake::report {
namespace {

void start_library(const Plan& plan) {
  // Flags that the library would otherwise take from the environment are set too.
  bench::initialize_library({"snake-report", bench::min_time_flag(plan.loop_seconds),
                             "--benchmark_filter=all", "--benchmark_repetitions=1",
                             "--benchmark_out="});
  bench::describe_build();
  // The library studies the machine once per process, which can take a second.
  benchmark::CPUInfo::Get();
  benchmark::SystemInfo::Get();
}

// The processor time of all programs since the machine started. Only Linux tells it.
std::optional<double> machine_cpu_seconds() {
  std::ifstream file("/proc/stat");
  std::string label;
  std::array<double, 3> ticks{};  // in user code, in user code of low priority, and in the kernel
  if (!(file >> label >> ticks[0] >> ticks[1] >> ticks[2])) {
    return std::nullopt;
  }
  return (ticks[0] + ticks[1] + ticks[2]) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

// That of this program, and of its children that have ended.
double own_cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  return seconds;
}

std::optional<double> others_cpu_seconds() {
  const std::optional<double> all = machine_cpu_seconds();
  return all ? std::optional(*all - own_cpu_seconds()) : std::nullopt;
}

// The real clock and real processes. On a terminal, progress stays on one line.
class ThisMachine final : public Machine {
 public:
  ThisMachine(const Plan& plan, const Names& command) : plan_(plan), command_(command) {}
  ~ThisMachine() override { std::fputs(clear_line(), stderr); }

  // The system loads a program at random addresses, and at an unlucky one a loop can take three
  // times as long. Forks keep the addresses, so each round gets a new launcher and new luck. On a
  // machine where a launcher is slow to start, it serves several rounds.
  void begin_round() override {
    const double start = seconds();
    if (start >= next_launcher_at_) {
      launcher_.emplace(command_);
      next_launcher_at_ = start + 10 * (seconds() - start);
    }
  }

  Trial run(const TrialRequest& request) override { return launcher_->run(request); }

  double seconds() const override {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void show_progress(const Progress& progress) override {
    // A log gets a line for the first round, and then one every ten seconds at most.
    if (!on_terminal_ && (progress.done > 0 || seconds() < next_line_at_)) {
      return;
    }
    next_line_at_ = seconds() + 10;
    const std::string limit = plan_.fixed_rounds ? "" : fmt::format(" of {:.0f}", plan_.seconds);
    fmt::print(stderr, "{}{:3.0f}{} s  round {}, {} points{}", clear_line(), seconds(), limit,
               progress.round + 1, progress.due,
               on_terminal_ ? fmt::format("  {:.38}", progress.name) : "\n");
  }

  void tell(const std::string& message) override {
    fmt::print(stderr, "{}{}\n", clear_line(), message);
  }

 private:
  const char* clear_line() const { return on_terminal_ ? "\r\x1b[K" : ""; }

  const Plan& plan_;
  const Names& command_;
  std::optional<Launcher> launcher_;
  double next_launcher_at_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  double next_line_at_ = 0;
};

}  // namespace

void act_as_launcher(const Plan& plan, int socket) {
  start_library(plan);
  launch_trials(bench::all_points(plan.scope), socket);
}

std::string measure(const Plan& plan, const Names& command) {
  const std::vector<bench::Point> points = bench::all_points(plan.scope);
  const std::optional<double> others_before = others_cpu_seconds();
  std::vector<Outcome> outcomes;
  double seconds = 0;
  {
    ThisMachine machine(plan, command);
    outcomes = run_rounds(plan, points, machine);
    seconds = machine.seconds();
  }
  fmt::print(stderr, "Measured {} points in {:.0f} s.\n", points.size(), seconds);

  std::optional<double> other_load;
  if (const std::optional<double> others = others_cpu_seconds(); others && others_before) {
    other_load = std::max(0.0, *others - *others_before) / seconds;
  }
  return full_json(outcomes, other_load);
}

}  // namespace snake::report
