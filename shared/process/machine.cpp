#include "process/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace snake {
namespace {

std::atomic<bool> interrupted = false;

void on_interrupt(int signal) {
  if (interrupted.exchange(true) && signal != SIGHUP) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  alarm(5);
}

}  // namespace

std::string machine_troubles() {
  std::string text;
  std::error_code error;
  const fs::path temporary = fs::temp_directory_path(error);
  if (const fs::space_info disk = fs::space(temporary, error);
      !error && disk.available < 16 * kMebibyte) {
    text += fmt::format("The disk of {} is full: make room, or set TMPDIR to another folder. ",
                        shown(temporary));
  }
  if (rlimit memory{}; getrlimit(RLIMIT_AS, &memory) == 0 && memory.rlim_max != RLIM_INFINITY) {
    text +=
        "`ulimit -v` limits memory, and AddressSanitizer cannot start under it: use a shell "
        "without that limit. ";
  }
  return text;
}

// Without SA_RESTART, a wait for a pipe's reader ends at the signal.
void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action = {};
    // A signal that is ignored, as under nohup, stays so.
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      action = {};
      action.sa_handler = on_interrupt;
      sigaction(signal, &action, nullptr);
    }
  }
}

bool was_interrupted() { return interrupted; }

}  // namespace snake
