// The program that a student's file is linked into. See grader/protocol.hpp.
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "checker/protocol.hpp"
#include "checker/runner/last_words.hpp"
#include "checker/runner/measure.hpp"
#include "conformance/shrink.hpp"
#include "conformance/suite.hpp"
#include "core/variant.hpp"

namespace snake::grader {
namespace {

using conformance::Failure;
using conformance::Subject;
using conformance::Verdict;

// Signal handlers need these. Once there is a verdict, nothing that happens later changes it.
const GameFile* volatile game_in_play = nullptr;
volatile std::sig_atomic_t has_verdict = 0;
volatile std::sig_atomic_t is_shrinking = 0;
volatile std::sig_atomic_t may_exit = 0;

// Uses system calls alone, so that a signal handler may call it.
void save(const char* name, std::string_view text) {
  const int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (file < 0 || write(file, text.data(), text.size()) < 0) {
    _exit(EXIT_FAILURE);
  }
  close(file);
}

void give_verdict(std::string_view verdict) {
  if (has_verdict == 0) {
    has_verdict = 1;
    save(kVerdictFile, verdict);
  }
}

// Aborting makes the sanitizer print the stack, which has the student's line in it.
[[noreturn]] void stop(std::string_view verdict) {
  give_verdict(verdict);
  std::abort();
}

// The timer counts processor time, so a busy machine does not turn a slow move into a hang.
void watch(int seconds, const GameFile* game) {
  game_in_play = game;
  const itimerval timer{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void save_failure(const Failure& failure) {
  save(kDetailFile, describe(failure));
  if (failure.game) {
    GameFile game = *failure.game;
    game.title = std::string("Broken here: ").append(text_of(failure.rule));
    save(kGameFile, format_game_file(game));
  }
}

Verdict run_stage(std::string_view stage, const Subject& subject) {
  for (const conformance::Check& check : conformance::checks_of(stage)) {
    save(kDoingFile, check.name);
    if (Verdict verdict = check.run(subject)) {
      return verdict;
    }
  }
  return {};
}

Verdict run_measurement(std::string_view task, std::uint64_t repeats, const Subject& subject) {
  save(kDoingFile, "measuring long snakes");
  const FoodCost food = task == kCostTask ? FoodCost::measured : FoodCost::skipped;
  std::string lines;
  lines.reserve(4096);  // before the heap is measured
  Verdict verdict;
  for (; repeats > 0 && !verdict; --repeats) {
    verdict = task == kHeapTask ? measure_heap(subject, lines) : measure_cost(subject, food, lines);
  }
  save(kDetailFile, lines);
  return verdict;
}

void run(std::string_view task, std::uint64_t number) {
  if (variants().size() != 1) {
    give_verdict(kNotRegistered);
    return;
  }
  const Subject subject{variants().front().make, number, kLongestSnake, watch};
  const bool measures = task == kHeapTask || task == kCostTask || task == kCostTaskWithoutFood;
  const Verdict failure =
      measures ? run_measurement(task, number, subject) : run_stage(task, subject);
  if (!failure) {
    give_verdict(kPassed);
    return;
  }
  save_failure(*failure);
  if (failure->rule == conformance::Rule::leak) {
    give_verdict(kLeak);
    // At a normal exit LeakSanitizer, where there is one, says which line allocated the blocks.
    watch(0, nullptr);
    may_exit = 1;
    std::exit(EXIT_SUCCESS);
  }
  give_verdict(kWrongAnswer);
  is_shrinking = 1;
  shrink(subject, *failure, save_failure);
}

}  // namespace

void last_words() {
  if (is_shrinking == 0 && game_in_play != nullptr) {
    alarm(2);  // the allocator may be locked
    save(kGameFile, format_game_file(*game_in_play));
  }
}

}  // namespace snake::grader

int main(int argc, char** argv) {
  using namespace snake::grader;
  if (argc != 3) {
    return 2;
  }
  std::signal(SIGPROF, [](int) { stop(kHang); });
  std::atexit([] {
    if (may_exit == 0) {
      stop(kEarlyExit);
    }
  });
  run(argv[1], std::strtoull(argv[2], nullptr, 10));
  _exit(EXIT_SUCCESS);
}
