#include "app/trial_run.hpp"

#ifdef _WIN32

std::optional<snake::FailedMove> snake::trial_run(const std::function<void(const BeforeMove&)>&) {
  return std::nullopt;
}

#else

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "support/error.hpp"

namespace snake {
namespace {

constexpr int kProcessorSecondsPerMove = 2;

// Keeps the move under way in `move`, which ends as 0 if all went well.
[[noreturn]] void play_in_child(const std::function<void(const BeforeMove&)>& play,
                                volatile std::int64_t& move) {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGPROF, SIG_DFL);
  try {
    play([&](std::int64_t next) {
      move = next;
      const itimerval limit{{}, {kProcessorSecondsPerMove, 0}};
      setitimer(ITIMER_PROF, &limit, nullptr);
    });
    move = 0;
  } catch (const InputError&) {
    move = 0;  // the real run will report it
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

std::optional<FailedMove> trial_run(const std::function<void(const BeforeMove&)>& play) {
  void* shared = mmap(nullptr, sizeof(std::int64_t), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    return std::nullopt;
  }
  volatile std::int64_t& move = *static_cast<std::int64_t*>(shared);
  const pid_t child = fork();
  if (child == 0) {
    play_in_child(play, move);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  const FailedMove failure{move, WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF};
  munmap(shared, sizeof(std::int64_t));
  return failure.move > 0 ? std::optional(failure) : std::nullopt;
}

}  // namespace snake

#endif
