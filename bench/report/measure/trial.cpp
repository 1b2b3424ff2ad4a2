#include "report/measure/trial.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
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
namespace {

// Memory that a launcher shares with its trials. It is also the launcher's reply.
struct TrialRecord {
  TrialRequest request;
  double seconds_waited;
  int status;                     // as waitpid() gives it
  std::array<char, 16'384> text;  // Google Benchmark's JSON, or an error message
};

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
bench::Point between_probes(bench::Point point, TrialRecord& record) {
  point.prepare = [prepare = point.prepare, &record]() -> bench::Loop {
    const bench::Loop loop = prepare();
    record.seconds_waited = wait_for_calm(record.request.calm_probe_ns);
    return [loop](benchmark::State& state) {
      const double before = probe_ns();
      loop(state);
      state.counters["probe_ns"] = std::max(before, probe_ns());
    };
  };
  return point;
}

[[noreturn]] void run_and_exit(bench::Point point, TrialRecord& record) {
  end_after(ITIMER_PROF, SIGPROF, record.request.cpu_seconds + kLongestWait);
  end_after(ITIMER_REAL, SIGALRM, record.request.wall_seconds);
  if (!record.request.with_counts) {
    point.count = nullptr;
  }
  std::ostringstream text;
  int status = 0;
  try {
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&text);
    bench::register_point(between_probes(point, record));
    benchmark::RunSpecifiedBenchmarks(&reporter);
  } catch (const std::exception& error) {
    text.str(error.what());
    status = kThrew;
  }
  record.text.at(text.str().copy(record.text.data(), record.text.size() - 1)) = '\0';
  _exit(status);
}

// Moves all of an object's bytes with read() or write(). Returns false if the other end is closed.
template <typename Transfer, typename Object>
bool transfer_all(Transfer transfer, int socket, Object& object) {
  char* const bytes = reinterpret_cast<char*>(&object);
  for (std::size_t done = 0; done < sizeof(object);) {
    const ssize_t size = transfer(socket, bytes + done, sizeof(object) - done);
    if (size == 0 || (size < 0 && errno != EINTR)) {
      return false;
    }
    done += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
  }
  return true;
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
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

Launcher::Launcher(std::vector<std::string> command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0 || (process_ = fork()) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  if (process_ == 0) {
    close(ends[0]);
    const int own_end = fcntl(ends[1], F_DUPFD, STDERR_FILENO + 1);
    silence_output();
    command.insert(command.begin() + 1, {kLauncherFlag, std::to_string(own_end)});
    std::vector<char*> argv(command.size() + 1);
    std::transform(command.begin(), command.end(), argv.begin(),
                   [](std::string& word) { return word.data(); });
    execv("/proc/self/exe", argv.data());  // on Linux, this very program even if it was rebuilt
    execvp(argv.front(), argv.data());
    _exit(kThrew);
  }
  close(ends[1]);
  socket_ = ends[0];
  if (char ready = 0; !transfer_all(read, socket_, ready)) {
    stop();
    throw std::runtime_error("cannot start a second copy of this program, to measure in");
  }
}

Launcher::~Launcher() { stop(); }

void Launcher::stop() const {
  close(socket_);
  wait_for(process_);
}

Trial Launcher::run(const TrialRequest& request) const {
  TrialRecord record{};
  record.request = request;
  if (!transfer_all(write, socket_, record.request) || !transfer_all(read, socket_, record)) {
    throw std::runtime_error("cannot start a process for the next benchmark");
  }
  Trial trial = trial_of(record.status, record.text.data());
  trial.seconds_waited = record.seconds_waited;
  return trial;
}

void launch_trials(const std::vector<bench::Point>& points, int socket) {
  void* const memory =
      mmap(nullptr, sizeof(TrialRecord), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (char ready = 0; memory == MAP_FAILED || !transfer_all(write, socket, ready)) {
    return;
  }
  TrialRecord& record = *new (memory) TrialRecord{};
  tzset();  // or every trial would read the time zone's file
  while (transfer_all(read, socket, record.request)) {
    record.seconds_waited = 0;
    record.text.front() = '\0';
    const pid_t child = fork();
    if (child == 0) {
      close(socket);
      run_and_exit(points.at(record.request.point), record);
    }
    if (child < 0) {
      return;
    }
    record.status = wait_for(child);
    if (!transfer_all(write, socket, record)) {
      return;
    }
  }
}

}  // namespace snake::report
