#include "process/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <future>
#include <vector>

#include "process/cell.hpp"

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

void in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(static_cast<std::size_t>(std::max(jobs, 1)));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::absolute(fs::temp_directory_path() / "snake-check-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw MachineFault(
        fmt::format("cannot make a temporary folder such as {}: {}", name, std::strerror(errno)));
  }
  path_ = fs::canonical(name);
  if (separate_user()) {
    fs::permissions(path_, fs::perms::others_exec, fs::perm_options::add);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace snake
