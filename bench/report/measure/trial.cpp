#include "report/measure/trial.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <system_error>

#include "core/variant.hpp"
#include "suite/track.hpp"

namespace snake::report {
namespace {

constexpr int kThrew = 70;  // the child's exit status when its text is an error message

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

// A student's variant may print at every move, or crash at every length.
void keep_quiet() {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
}

// The time of a fixed piece of work. It rises while the core is shared or slowed down.
double probe_ns() {
  constexpr std::array<char, 2000> kSteps{};
  bench::TrackGame lap(find_variant("empty", Build::plain).make, 1);
  lap.repeat(kSteps);
  const auto start = std::chrono::steady_clock::now();
  lap.repeat(kSteps);
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

bench::Point between_probes(bench::Point point) {
  point.prepare = [prepare = point.prepare]() -> bench::Loop {
    return [loop = prepare()](benchmark::State& state) {
      const double before = probe_ns();
      loop(state);
      state.counters["probe_ns"] = std::max(before, probe_ns());
    };
  };
  return point;
}

[[noreturn]] void run_and_exit(const bench::Point& point, int pipe_end) {
  std::ostringstream text;
  int status = 0;
  try {
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&text);
    bench::register_point(between_probes(point));
    benchmark::RunSpecifiedBenchmarks(&reporter);
  } catch (const std::exception& error) {
    text.str(error.what());
    status = kThrew;
  }
  if (std::FILE* out = fdopen(pipe_end, "w")) {
    std::fputs(text.str().c_str(), out);
    std::fclose(out);
  }
  _exit(status);
}

std::string read_all(int pipe_end) {
  std::string text;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t size = read(pipe_end, buffer.data(), buffer.size());
    if (size > 0) {
      text.append(buffer.data(), static_cast<std::size_t>(size));
    } else if (size == 0 || errno != EINTR) {
      return text;
    }
  }
}

Trial judge(int status, const std::string& text) {
  if (WIFSIGNALED(status)) {
    switch (WTERMSIG(status)) {
      case SIGPROF:
        return {Trial::End::too_slow, "it takes too long"};
      case SIGALRM:
        return {Trial::End::out_of_time, "the time ran out"};
      default:
        return {Trial::End::failed,
                std::string("it crashed (") + strsignal(WTERMSIG(status)) + ')'};
    }
  }
  if (text.empty()) {
    return {Trial::End::failed, "it ended the program"};
  }
  return {WEXITSTATUS(status) == 0 ? Trial::End::done : Trial::End::failed, text};
}

}  // namespace

Trial run_trial(const bench::Point& point, double cpu_seconds, double wall_seconds) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  if (child == 0) {
    keep_quiet();
    end_after(ITIMER_PROF, SIGPROF, cpu_seconds);
    end_after(ITIMER_REAL, SIGALRM, wall_seconds);
    run_and_exit(point, ends[1]);
  }
  close(ends[1]);
  const std::string text = read_all(ends[0]);
  close(ends[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return judge(status, text);
}

}  // namespace snake::report
