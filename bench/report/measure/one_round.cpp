// One round. Each point runs in a fork of its own, so a point that crashes or never ends loses only
// itself. All forks start from the same small heap, which matters to a list: nodes that fill the
// gaps of a used heap are walked at half the speed.
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <system_error>

#include "report/measure/measure.hpp"
#include "suite/build_info.hpp"

namespace snake::report {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kLoopSeconds = 0.002;  // the least that a loop is timed for
constexpr double kLongestWait = 0.3;    // seconds, for a calm moment
constexpr int kMostTries = 5;           // to time a loop for that long
constexpr int kMeasured = 70;           // a fork's status once it has written its line
constexpr int kThrew = 71;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void write_trial(const nlohmann::json& trial) {
  std::ofstream(kTrialsFile, std::ios::app)
      << trial.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

// The timer's signal ends the process.
template <typename Timer>
void end_after(Timer timer, int signal_number, double seconds) {
  const auto microseconds = static_cast<long long>(seconds * 1e6) + 1;
  itimerval limit{};
  limit.it_value.tv_sec = static_cast<time_t>(microseconds / 1'000'000);
  limit.it_value.tv_usec = static_cast<suseconds_t>(microseconds % 1'000'000);
  std::signal(signal_number, SIG_DFL);
  setitimer(timer, &limit, nullptr);
}

// The time of a fixed piece of work. Writes to memory are among the first things to suffer when a
// core is shared, so this slows down at least as much as most benchmarks do. It uses none of the
// code that is measured: a shared function would train the processor's branch prediction for both.
double probe_ns() {
  [[maybe_unused]] alignas(64) volatile std::uint64_t cells[8];
  const Clock::time_point start = Clock::now();
  for (std::uint64_t i = 0; i < 6'000; ++i) {
    cells[0] = i;
    cells[1] = i;
    cells[2] = i;
    cells[3] = i;
    cells[4] = i;
    cells[5] = i;
    cells[6] = i;
    cells[7] = i;
  }
  return std::round(1e9 * seconds_since(start));
}

// Slow spells last from tens of milliseconds to seconds, and a repetition inside one is wasted.
// Sleeping would let the processor slow down, so this keeps probing. Returns the seconds it took.
double wait_for_calm(double calm_probe_ns) {
  const Clock::time_point start = Clock::now();
  for (int calm_in_a_row = 0;
       calm_probe_ns > 0 && calm_in_a_row < 3 && seconds_since(start) < kLongestWait;) {
    calm_in_a_row =
        probe_ns() <= std::midpoint(1.0, kCalmFactor) * calm_probe_ns ? calm_in_a_row + 1 : 0;
  }
  return seconds_since(start);
}

struct Recorder final : benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    const Run& run = runs.front();
    const double nanoseconds = 1e9 / static_cast<double>(run.iterations);
    cpu_seconds = run.cpu_accumulated_time;
    trial["cpu_ns"] = run.cpu_accumulated_time * nanoseconds;
    trial["real_ns"] = run.real_accumulated_time * nanoseconds;
    trial["iterations"] = run.iterations;
    trial["counters"] = nlohmann::json::object();
    for (const auto& [name, counter] : run.counters) {
      trial["counters"][name] = counter.value;
    }
  }

  nlohmann::json trial;
  double cpu_seconds = 0;
};

// The wait comes after the set-up, which may be long, and which a slow spell does not spoil.
[[noreturn]] void measure_and_exit(bench::Point point, double calm_probe_ns) {
  const Clock::time_point start = Clock::now();
  double waited = 0;
  Recorder recorder;
  point.prepare = [&, prepare = point.prepare]() -> bench::Loop {
    const bench::Loop loop = prepare();
    waited = wait_for_calm(calm_probe_ns);
    return [loop, &recorder](benchmark::State& state) {
      const double before = probe_ns();
      loop(state);
      recorder.trial["probe_ns"] = std::max(before, probe_ns());
    };
  };
  try {
    bench::register_point(point);
    // The library also stops when the wall clock has run long. On a busy machine that can be after
    // one iteration, whose time is then mostly that of the switch to another program.
    for (int tries = 0; tries < kMostTries && recorder.cpu_seconds < kLoopSeconds; ++tries) {
      benchmark::RunSpecifiedBenchmarks(&recorder);
    }
  } catch (const std::exception& error) {
    write_trial({{"why", error.what()}, {"failed", true}});
    _exit(kThrew);
  }
  recorder.trial["seconds"] = seconds_since(start) - waited;
  write_trial(recorder.trial);
  _exit(kMeasured);
}

// Returns nothing if the point was measured, or else why the longer snakes of its series are not.
std::string run_in_a_fork(const bench::Point& point, const Round& round, double cpu_seconds,
                          double wall_seconds) {
  const pid_t child = fork();
  if (child == 0) {
    end_after(ITIMER_PROF, SIGPROF, cpu_seconds + kLongestWait);
    end_after(ITIMER_REAL, SIGALRM, wall_seconds);
    measure_and_exit(point, round.calm_probe_ns);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF || signal == SIGALRM) {
    const char* const why = signal == SIGPROF ? "it takes too long" : "the time ran out";
    write_trial({{"why", why}});
    return why;
  }
  if (signal != 0) {
    write_trial({{"why", std::string("it crashed (") + strsignal(signal) + ')'}, {"failed", true}});
  } else if (WEXITSTATUS(status) == kMeasured) {
    return "";
  } else if (WEXITSTATUS(status) != kThrew) {
    write_trial({{"why", "it ended the program"}, {"failed", true}});
  }
  return "a shorter snake failed";
}

}  // namespace

void start_library() {
  bench::initialize_library({"snake-report", bench::min_time_flag(kLoopSeconds),
                             "--benchmark_filter=all", "--benchmark_repetitions=1",
                             "--benchmark_out="});
  bench::describe_build();
  // The library studies the machine once per process, which can take a second.
  benchmark::CPUInfo::Get();
  benchmark::SystemInfo::Get();
}

void run_one_round(const Plan& plan, const std::string& round_json) {
  const Clock::time_point start = Clock::now();
  const nlohmann::json request = nlohmann::json::parse(round_json);
  const Round round{request.at(0), request.at(1), request.at(2), request.at(3)};
  // A student's variant may print at every move.
  if (std::freopen("/dev/null", "w", stdout) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot open /dev/null");
  }
  start_library();
  const std::vector<bench::Point> points = bench::all_points(plan.scope);
  std::map<std::string, std::pair<std::size_t, std::string>> given_up;  // by series: where, and why
  for (const std::size_t index : round.points) {
    bench::Point point = points.at(index);
    if (round.number > 0) {
      point.count = nullptr;
    }
    const double left = round.seconds - seconds_since(start);
    const auto shorter = given_up.find(point.series());
    if (shorter != given_up.end() && shorter->second.first < point.length) {
      write_trial({{"why", shorter->second.second}});
    } else if (left <= 0) {
      write_trial({{"why", "the time ran out"}});
    } else if (const std::string why =
                   run_in_a_fork(point, round, plan.point_seconds, std::min(left, 400.0));
               !why.empty()) {
      given_up[point.series()] = {point.length, why};
    }
  }
}

}  // namespace snake::report
