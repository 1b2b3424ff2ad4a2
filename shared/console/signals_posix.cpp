#include "console/signals_posix.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "console/process.hpp"
#include "support/error.hpp"

namespace console {
namespace {

constexpr unsigned kPatienceSeconds = 2;
constexpr unsigned kSecondsToSave = 30;
constexpr std::array kTerminalSignals{SIGTSTP, SIGCONT, SIGWINCH};
constexpr std::array kCrashSignals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};

// Handlers can reach nothing but globals.
std::atomic<int> stop_signal = 0;
std::atomic<bool> is_saving = false;
std::atomic<unsigned> seconds_since_stop = 0;
std::atomic<void (*)()> restore_terminal = nullptr;
std::array<std::atomic<bool>, NSIG> arrived{};
std::array<struct sigaction, NSIG> earlier_actions{};
std::array<int, 2> wake_up{-1, -1};

// A stack overflow leaves no stack for its own handler.
std::array<char, 262144> crash_stack;

std::size_t slot(int signal) { return static_cast<std::size_t>(signal); }

// A signal that was ignored from the start, as under nohup, stays ignored.
void install(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  sigemptyset(&action.sa_mask);
  struct sigaction& earlier = earlier_actions[slot(signal)];
  if (sigaction(signal, nullptr, &earlier) == 0 && earlier.sa_handler != SIG_IGN) {
    sigaction(signal, &action, nullptr);
  }
}

void uninstall(int signal) { sigaction(signal, &earlier_actions[slot(signal)], nullptr); }

// Gives the signal back to whoever had it before: the system, or a sanitizer.
void die_of(int signal) {
  if (auto* const restore = restore_terminal.load()) {
    restore();
  }
  uninstall(signal);
  raise(signal);
}

void on_arrival(int signal) {
  const int saved_errno = errno;
  arrived[slot(signal)] = true;
  [[maybe_unused]] const ssize_t ignored = write(wake_up[1], "", 1);  // a full pipe wakes as well
  errno = saved_errno;
}

void on_stop(int signal) {
  if (stop_signal == 0) {
    stop_signal = signal;
    alarm(kPatienceSeconds);
  } else if (signal == SIGINT || signal == SIGTERM) {
    die_of(signal);  // the user asks again, so the program may be stuck
  } else if (signal == SIGALRM) {
    seconds_since_stop += kPatienceSeconds;
    if (!is_saving || seconds_since_stop >= kSecondsToSave) {
      die_of(stop_signal);
    }
    alarm(kPatienceSeconds);  // each alarm also ends a wait, such as for the reader of a pipe
  }
  on_arrival(signal);
}

}  // namespace

std::vector<std::string> arguments(int argc, char** argv) {
  return {argc > 0 ? argv + 1 : argv, argv + argc};
}

void print_error(std::string_view line) { snake::print_to_stderr(line); }

void catch_stop_requests() {
  if (wake_up[0] >= 0) {
    return;
  }
  if (pipe(wake_up.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  for (const int end : wake_up) {
    fcntl(end, F_SETFL, O_NONBLOCK);
  }
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2,
                           SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ}) {
    install(signal, on_stop);
  }
#ifdef __linux__
  for (const int signal : {SIGIO, SIGPWR, SIGSTKFLT}) {
    install(signal, on_stop);
  }
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) {
    install(signal, on_stop);
  }
#endif
}

bool stop_requested() {
  if (stop_signal == 0) {
    return false;
  }
  begin_saving();
  return true;
}

void begin_saving() { is_saving = true; }

void obey_stop_request() {
  if (stop_requested()) {
    std::fflush(nullptr);
    die_of(stop_signal);
  }
}

namespace signals {

void catch_terminal_signals(void (*restore)()) {
  catch_stop_requests();
  restore_terminal = restore;
  stack_t stack = {};
  if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    stack.ss_sp = crash_stack.data();
    stack.ss_size = crash_stack.size();
    stack.ss_flags = 0;
    sigaltstack(&stack, nullptr);
  }
  for (const int signal : kCrashSignals) {
    install(signal, die_of);
  }
  for (const int signal : kTerminalSignals) {
    install(signal, on_arrival);
  }
}

void release_terminal_signals() {
  for (const int signal : kCrashSignals) {
    uninstall(signal);
  }
  for (const int signal : kTerminalSignals) {
    uninstall(signal);
  }
  restore_terminal = nullptr;
}

int wake_up_pipe() { return wake_up[0]; }

void drain_wake_up_pipe() {
  std::array<char, 64> bytes{};
  while (read(wake_up[0], bytes.data(), bytes.size()) > 0) {
  }
}

bool take(int signal) { return arrived[slot(signal)].exchange(false); }

void suspend() {
  uninstall(SIGTSTP);
  raise(SIGTSTP);
  install(SIGTSTP, on_arrival);
}

}  // namespace signals
}  // namespace console
