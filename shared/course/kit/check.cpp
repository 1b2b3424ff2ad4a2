// The program `check` of a student's kit. It runs the correctness stages in this one process, so a
// crash reaches the student's debugger, and it uses standard C++ alone.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "conformance/shrink.hpp"
#include "conformance/suite.hpp"
#include "core/variant.hpp"
#include "kit_paths.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace snake::conformance {
namespace {

constexpr int kLongestSnake = 100'000;
constexpr int kTicksPerSecond = 10;

template <typename... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  std::fputs(fmt::format(format, std::forward<Values>(values)...).c_str(), stdout);
  std::fflush(stdout);  // the next thing may be a crash
}

// A lecturer's game must go the same way for every student, so it leaves out their choose_food().
class WithUsualFood final : public Snake {
 public:
  explicit WithUsualFood(std::unique_ptr<Snake> own) : Snake(own->arena()), own_(std::move(own)) {}

  Tile at(Cell cell) const override { return own_->at(cell); }
  Cell tail() const override { return own_->tail(); }
  void move_to(Cell next) override { own_->move_to(next); }
  void grow_to(Cell next) override { own_->grow_to(next); }
  void put_food(Cell cell) override { own_->put_food(cell); }
  std::vector<Cell> segments() const override { return own_->segments(); }
  std::string check() const override { return own_->check(); }

 private:
  std::unique_ptr<Snake> own_;
};

// How long the student's code may go on. Time is counted in ticks and not read from a clock, so a
// laptop that was asleep is not taken for a hang.
std::atomic<int> ticks_left = 0;

void allow_seconds(double seconds, const GameFile* /*game*/) {
  ticks_left = static_cast<int>((3 + 3 * seconds) * kTicksPerSecond);
}

[[noreturn]] void stop_a_hang() {
  do {
    std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kTicksPerSecond));
  } while (ticks_left-- != 1);
  std::puts(
      "\nThis takes far too long. Look for a loop that never ends, or for a function that takes\n"
      "quadratic time. Start check in your debugger, and pause it to see where it is.");
  std::fflush(stdout);
  std::_Exit(kExitFailed);
}

Subject subject_for(Stage stage) {
  Subject subject{.make = variants().front().make,
                  .longest = kLongestSnake,
                  .destroys_broken_snakes = false,
                  .watch = allow_seconds};
  if (stage == Stage::tests) {
    subject.make = [](const Arena& arena, std::span<const Cell> body) {
      return std::make_unique<WithUsualFood>(variants().front().make(arena, body));
    };
  }
  return subject;
}

std::vector<Check> lecturers_games() {
  std::vector<Check> checks;
  const fs::path folder = to_path(KIT_SUITE_DIR "/exercise/tests");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    // Finder and some editors leave hidden files beside the games.
    if (entry.is_regular_file() && !shown(entry.path().filename()).starts_with('.')) {
      const std::string name = shown(entry.path().lexically_relative(folder));
      checks.push_back(
          {name, [game = parse_game_file(read_file(entry), name)](const Subject& subject) {
             return play(subject, game, collisions_in(Stage::tests));
           }});
    }
  }
  std::sort(checks.begin(), checks.end(),
            [](const Check& a, const Check& b) { return a.name < b.name; });
  return checks;
}

void explain(Stage stage, const Subject& subject, const Failure& first) {
  const std::string file = fmt::format("{}/{}.snake", KIT_BUILD_DIR, name_of(stage));
  Failure simplest = first;
  const auto keep = [&](const Failure& failure) {
    simplest = failure;
    if (failure.game) {
      GameFile game = *failure.game;
      game.title = fmt::format("Broken here: {}", text_of(failure.rule));
      replace_file(to_path(file), format_game_file(game));
    }
  };
  keep(first);
  if (first.game) {
    // A faulty snake may crash in the search, so the student is first told what is known.
    say("\nIt broke a rule: {}.\nTo watch that game (, and . step back and forth):\n",
        text_of(first.rule));
    say("  \"{}/play\" \"{}\" --xray\nLooking for a shorter game that goes wrong too.\n",
        KIT_BUILD_DIR, file);
    shrink(subject, first, keep);
  }
  say("\n{}\n", describe(simplest));
}

bool passes(Stage stage) {
  const Subject subject = subject_for(stage);
  say("Stage {}\n", name_of(stage));
  for (const Check& check : stage == Stage::tests ? lecturers_games() : checks_of(stage)) {
    say("  {} ... ", check.name);
    const Verdict failure = check.run(subject);
    say("{}\n", failure ? "FAILED" : "passed");
    if (failure) {
      explain(stage, subject, *failure);
      return false;
    }
  }
  say("Stage {} passed.\n", name_of(stage));
  return true;
}

Stage stage_named(const std::string& name) {
  for (const Stage stage : kStages) {
    if (name == name_of(stage)) {
      return stage;
    }
  }
  if (name != name_of(Stage::tests)) {
    throw InputError(fmt::format("there is no stage '{}'; the stages are: {}", name, KIT_STAGES));
  }
  return Stage::tests;
}

int run(std::vector<std::string> names) {
  if (variants().size() != 1) {
    throw InputError("snake.cpp must have exactly one SNAKE_REGISTER line");
  }
  // ctest asks for this. In a debugger, a student may take as long as they like.
  if (std::erase(names, "--stop-hangs") > 0) {
    std::thread(stop_a_hang).detach();
  }
  const bool runs_all = names.empty();
  if (runs_all) {
    std::istringstream all(KIT_STAGES);
    for (std::string name; all >> name;) {
      names.push_back(name);
    }
  }
  const bool passed = std::all_of(names.begin(), names.end(), [](const std::string& name) {
    return passes(stage_named(name));
  });
  if (runs_all) {
    say("\n{}{}", passed ? "Every stage passed.\n\n" : "",
        read_file_or_empty(to_path(KIT_SUITE_DIR "/not-measured.txt")));
  }
  return passed ? 0 : kExitFailed;
}

}  // namespace
}  // namespace snake::conformance

// The sanitizers read these, if the compiler has them. To abort is to stop in the debugger. Leaks
// are found by the stage `memory`, and only snake.cpp is sanitized.
extern "C" const char* __asan_default_options() {
  return "abort_on_error=1:detect_leaks=0:detect_container_overflow=0:print_legend=0";
}
extern "C" const char* __ubsan_default_options() { return "abort_on_error=1"; }

int main(int argc, char** argv) {
  return snake::run_reporting_errors("check", [&] {
    return snake::conformance::run({argv + 1, argv + argc});
  });
}
