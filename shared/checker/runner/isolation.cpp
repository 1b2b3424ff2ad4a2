#include "checker/runner/isolation.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>

namespace snake::grader {
namespace {

// Signal handlers and the variant's calls can reach nothing but globals.
struct Shared {
  Attempt attempt;
  std::size_t finished_tests;
  bool machine_failed;
};
Shared* shared = nullptr;  // the parent sees what the child writes here
Prints child_prints = Prints::dropped;
bool hangs_are_expected = false;
const GameFile* game_in_play = nullptr;
std::int64_t calls_before_saving = -1;

[[noreturn]] void give_up() {
  if (shared != nullptr) {
    shared->machine_failed = true;
  }
  _exit(EXIT_FAILURE);
}

// Aborting makes the sanitizer print the stack, which has the student's line in it.
[[noreturn]] void end_child(Outcome outcome) {
  progress().outcome = outcome;
  if (child_prints == Prints::kept) {
    std::abort();
  }
  _exit(EXIT_SUCCESS);
}

// Each standard library has its own words for this, so the runner uses its own.
[[noreturn]] void report_exception() {
  try {
    if (const std::exception_ptr exception = std::current_exception()) {
      std::rethrow_exception(exception);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\nuncaught exception: %s\n", error.what());
  } catch (...) {
    std::fprintf(stderr, "\nuncaught exception: of an unknown type\n");
  }
  end_child(Outcome::crash);
}

void redirect(int descriptor, const char* name) {
  const int file = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
  if (file < 0 || dup2(file, descriptor) < 0) {
    give_up();
  }
  close(file);
}

// Printing must not allocate a buffer, which would count as the variant's.
void redirect_prints() {
  static std::array<char, 4096> buffer;
  const bool kept = child_prints == Prints::kept;
  redirect(STDOUT_FILENO, kept ? kPrintsFile : "/dev/null");
  redirect(STDERR_FILENO, kept ? kReportFile : "/dev/null");
  std::setvbuf(stdout, buffer.data(), kept ? _IONBF : _IOFBF, buffer.size());
  for (std::ostream* stream : {&std::cerr, &std::clog, &std::cout}) {
    stream->rdbuf(kept ? std::cout.rdbuf() : nullptr);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // endless prints are cut off
}

void mask_timer(int how) {
  sigset_t timer;
  sigemptyset(&timer);
  sigaddset(&timer, SIGPROF);
  pthread_sigmask(how, &timer, nullptr);
}

void* run_in_thread(void* work) {
  mask_timer(SIG_UNBLOCK);
  const Outcome outcome = (*static_cast<const std::function<Outcome()>*>(work))();
  progress().outcome = outcome;
  _exit(EXIT_SUCCESS);
}

// A thread is the one way to choose a stack's size that works on Linux and on macOS.
[[noreturn]] void run_as_child(std::function<Outcome()> work) {
  redirect_prints();
  std::signal(SIGPROF, [](int) { end_child(Outcome::hang); });
  std::set_terminate(report_exception);
  std::atexit([] { end_child(Outcome::early_exit); });
  mask_timer(SIG_BLOCK);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run_in_thread, &work) == 0) {
    pthread_join(thread, nullptr);
  }
  give_up();
}

}  // namespace

void (*describe_block)(const void* block) = nullptr;

Attempt& progress() {
  if (shared == nullptr) {
    void* const page =
        mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    if (page == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the system's own constant
      give_up();
    }
    shared = new (page) Shared{};
  }
  return shared->attempt;
}

std::size_t& finished_tests() { return shared->finished_tests; }

Attempt isolate(const std::function<Outcome()>& work, Prints prints) {
  progress() = {.outcome = Outcome::not_run};
  finished_tests() = 0;
  child_prints = prints;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    run_as_child(work);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || shared->machine_failed) {
    give_up();
  }

  Attempt attempt = progress();
  if (attempt.outcome == Outcome::not_run) {
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    attempt.outcome = status == 0 ? Outcome::early_exit : Outcome::crash;
    if (signal == SIGXCPU || signal == SIGKILL) {  // the second comes from outside
      attempt.outcome = signal == SIGXCPU ? Outcome::hang : Outcome::timed_out;
    }
  }
  hangs_are_expected = hangs_are_expected || attempt.outcome == Outcome::hang;
  return attempt;
}

void expect_hangs() { hangs_are_expected = true; }

void watch(double seconds, const GameFile* game) {
  game_in_play = game;
  progress().move = game == nullptr ? 0 : game->moves.size();
  if (hangs_are_expected) {
    const bool is_small = game != nullptr && game->setup.arena.cell_count() <= 100;
    seconds /= is_small ? 40 : 8;
  }
  const auto microseconds = static_cast<long>(seconds * 1e6);
  itimerval timer{};
  timer.it_value.tv_sec = microseconds / 1'000'000;
  timer.it_value.tv_usec = static_cast<suseconds_t>(microseconds % 1'000'000);
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void enter(Call call) {
  Attempt& attempt = progress();
  attempt.call = call;
  if (call == Call::constructor || call == Call::move_to || call == Call::grow_to ||
      call == Call::put_food) {
    attempt.last_change = call;
  }
  if (++attempt.calls == calls_before_saving) {
    if (game_in_play != nullptr) {
      save(kGameFile, format_game_file(*game_in_play));
    }
    _exit(EXIT_SUCCESS);
  }
}

void save_game_at(std::int64_t calls) { calls_before_saving = calls; }

void save(const char* name, std::string_view text) {
  const int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (file < 0 || write(file, text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
    unlink(name);
    give_up();
  }
  close(file);
}

}  // namespace snake::grader
