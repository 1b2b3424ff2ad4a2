#include "report/measure/trial.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <new>
#include <numeric>
#include <sstream>
#include <system_error>

#include "report/results/write_json.hpp"

namespace snake::report {

struct TrialRunner::Shared {
  TrialRequest request;
  double seconds_waited;
  int status;                     // as waitpid() gives it
  std::array<char, 32'768> text;  // Google Benchmark's JSON, or an error message
};

namespace {

constexpr double kLongestWait = 0.3;  // seconds, for a calm moment
constexpr int kThrew = 70;            // the child's exit status when its text is an error message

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
void silence_output() {
  const int nowhere = open("/dev/null", O_RDWR);
  dup2(nowhere, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
}

// The time of a fixed piece of work. Writes to memory are among the first things to suffer when a
// core is shared, so this slows down at least as much as most benchmarks do. It uses none of the
// code that is measured: a shared function would train the processor's branch prediction for both.
double probe_ns() {
  [[maybe_unused]] alignas(64) volatile std::uint64_t cells[8];
  const auto start = std::chrono::steady_clock::now();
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
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

// Slow spells last from tens of milliseconds to seconds, and a repetition inside one is wasted.
// Sleeping would let the processor slow down, so this keeps probing. Returns the seconds it took.
double wait_for_calm(double calm_probe_ns) {
  const auto start = std::chrono::steady_clock::now();
  double seconds = 0;
  for (int calm_in_a_row = 0; calm_probe_ns > 0 && calm_in_a_row < 3 && seconds < kLongestWait;) {
    calm_in_a_row =
        probe_ns() <= std::midpoint(1.0, kCalmFactor) * calm_probe_ns ? calm_in_a_row + 1 : 0;
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  return seconds;
}

// The wait comes after the set-up, which may be long, and which a slow spell does not spoil.
bench::Point between_probes(bench::Point point, TrialRunner::Shared& shared) {
  point.prepare = [prepare = point.prepare, &shared]() -> bench::Loop {
    const bench::Loop loop = prepare();
    shared.seconds_waited = wait_for_calm(shared.request.calm_probe_ns);
    return [loop](benchmark::State& state) {
      const double before = probe_ns();
      loop(state);
      state.counters["probe_ns"] = std::max(before, probe_ns());
    };
  };
  return point;
}

[[noreturn]] void run_and_exit(bench::Point point, TrialRunner::Shared& shared) {
  end_after(ITIMER_PROF, SIGPROF, shared.request.cpu_seconds + kLongestWait);
  end_after(ITIMER_REAL, SIGALRM, shared.request.wall_seconds);
  if (!shared.request.with_counts) {
    point.count = nullptr;
  }
  std::ostringstream text;
  int status = 0;
  try {
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&text);
    bench::register_point(between_probes(point, shared));
    benchmark::RunSpecifiedBenchmarks(&reporter);
  } catch (const std::exception& error) {
    text.str(error.what());
    status = kThrew;
  }
  shared.text.at(text.str().copy(shared.text.data(), shared.text.size() - 1)) = '\0';
  _exit(status);
}

// Both return false if the other end of the pipe is closed.
bool send_byte(int pipe_end) { return write(pipe_end, "", 1) == 1; }

bool receive_byte(int pipe_end) {
  char byte = 0;
  ssize_t size = 0;
  do {
    size = read(pipe_end, &byte, 1);
  } while (size < 0 && errno == EINTR);
  return size == 1;
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

// It ends when the program closes `requests`, as it also does by dying.
[[noreturn]] void launch_trials(const std::vector<bench::Point>& points,
                                TrialRunner::Shared& shared, int requests, int replies) {
  silence_output();
  tzset();  // or every trial would read the time zone's file
  while (receive_byte(requests)) {
    const pid_t child = fork();
    if (child < 0) {
      break;
    }
    if (child == 0) {
      run_and_exit(points[shared.request.point], shared);
    }
    shared.status = wait_for(child);
    if (!send_byte(replies)) {
      break;
    }
  }
  _exit(0);
}

Trial trial_of(int status, const std::string& text) {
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
  if (WEXITSTATUS(status) != 0) {
    return {Trial::End::failed, text};
  }
  return {Trial::End::done, "", repetition_of(text)};
}

}  // namespace

TrialRunner::TrialRunner(const std::vector<bench::Point>& points) {
  void* const memory =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  std::array<int, 2> requests{};
  std::array<int, 2> replies{};
  if (memory != MAP_FAILED && pipe(requests.data()) == 0 && pipe(replies.data()) == 0) {
    shared_ = new (memory) Shared{};
    launcher_ = fork();
  }
  if (launcher_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  if (launcher_ == 0) {
    close(requests[1]);
    close(replies[0]);
    launch_trials(points, *shared_, requests[0], replies[1]);
  }
  close(requests[0]);
  close(replies[1]);
  requests_ = requests[1];
  replies_ = replies[0];
}

TrialRunner::~TrialRunner() {
  close(requests_);
  close(replies_);
  wait_for(launcher_);
  munmap(shared_, sizeof(Shared));
}

Trial TrialRunner::run(const TrialRequest& request) {
  shared_->request = request;
  shared_->seconds_waited = 0;
  shared_->text.front() = '\0';
  if (!send_byte(requests_) || !receive_byte(replies_)) {
    throw std::runtime_error("cannot start a process for the next benchmark");
  }
  Trial trial = trial_of(shared_->status, shared_->text.data());
  trial.seconds_waited = shared_->seconds_waited;
  return trial;
}

}  // namespace snake::report
