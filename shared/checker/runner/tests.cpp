#include "checker/runner/tests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <optional>
#include <utility>

#include "checker/runner/isolation.hpp"
#include "checker/runner/watched_snake.hpp"
#include "conformance/shrink.hpp"
#include "conformance/suite.hpp"
#include "support/files.hpp"

namespace snake::grader {
namespace {

using conformance::Check;
using conformance::Failure;
using conformance::Rule;
using conformance::Subject;
using conformance::Verdict;

std::vector<Check> checks_in(Stage stage) {
  if (stage != Stage::tests) {
    return conformance::checks_of(stage);
  }
  std::vector<Check> checks;
  const auto next_path = [&] { return fmt::format("{}/{}.snake", kGamesFolder, checks.size()); };
  while (fs::exists(next_path())) {
    GameFile game = read_game_file(next_path());
    game.name = "the game";
    checks.push_back({"", [game](const Subject& subject) {
                        return play(subject, game, collisions_in(Stage::tests));
                      }});
  }
  return checks;
}

Outcome outcome_of(const Verdict& verdict) {
  if (!verdict) {
    return Outcome::passed;
  }
  progress().rule = static_cast<int>(verdict->rule);
  return verdict->rule == Rule::leak ? Outcome::leak : Outcome::wrong_answer;
}

void save_failure(const Failure& failure) {
  save(kDetailFile, describe(failure));
  if (failure.game) {
    GameFile game = *failure.game;
    game.title = fmt::format("Broken here: {}", text_of(failure.rule));
    save(kGameFile, format_game_file(game));
  }
}

// One test of a stage, with one set of workarounds.
class Test {
 public:
  Test(const Request& request, Check check, Workarounds workarounds)
      : request_(request),
        check_(std::move(check)),
        // A lecturer's game must go the same way on every variant, so they all get the same food.
        workarounds_(request.stage == Stage::tests
                         ? workarounds | Workarounds{Workaround::choose_food}
                         : workarounds),
        subject_(watched_subject(request.seed, workarounds_)) {}

  Outcome run_here() const { return check_.uses_longest ? try_longer_snakes() : try_once(); }
  Attempt run() const {
    return isolate([&] { return run_here(); });
  }
  const std::string& name() const { return check_.name; }

  // Leaves the files of Task::shrink.
  Attempt shrink() {
    Attempt attempt = run();
    if (check_.uses_longest && !attempt.passed()) {
      attempt = find_first_length(attempt);
    } else if (attempt.rule >= 0) {
      shrink_broken_rule();
    } else if (!attempt.passed()) {
      attempt = shrink_crash_or_hang(attempt);
    }
    if (check_.example && !fs::exists(kGameFile)) {
      save(kExampleFile, format_game_file(*check_.example));
    }
    return attempt;
  }

  Attempt replay() {
    subject_.longest = request_.length;
    const std::optional<GameFile> game =
        fs::exists(kGameFile) ? std::optional(read_game_file(kGameFile)) : std::nullopt;
    return isolate(
        [&] {
          Verdict verdict = game ? play_game(*game) : check_.run(subject_);
          if (!verdict && game && describe_block != nullptr) {
            verdict = play_and_look_for_leaks(subject_, *game);
          }
          if (verdict && verdict->leaked_block != nullptr) {
            describe_block(verdict->leaked_block);
          }
          return outcome_of(verdict);
        },
        Prints::kept);
  }

 private:
  Verdict play_game(const GameFile& game) const {
    return play(subject_, game, collisions_in(request_.stage));
  }

  // Without a destructor, everything leaks.
  Outcome try_once() const {
    const Outcome outcome = outcome_of(check_.run(subject_));
    const bool excused = outcome == Outcome::leak && workarounds_.has(Workaround::destructor);
    return excused ? Outcome::passed : outcome;
  }

  Outcome try_length(int length, CallTimes& times) const {
    progress().length = length;
    times = {};
    Subject subject = watched_subject(request_.seed, workarounds_, &times);
    subject.longest = length;
    return outcome_of(check_.run(subject));
  }

  // Four times the length takes a linear function 4 times as long, and a quadratic one 16 times.
  Call find_quadratic(const CallTimes& shorter, const CallTimes& longer, int length) const {
    const double allowed_seconds = request_.allows_quadratic ? 5 : 0.5;
    const double to_longest = std::pow(static_cast<double>(kLongestSnake) / length, 2);
    for (std::size_t call = 0; call < kCallCount; ++call) {
      if (longer[call] > std::max({0.05, 10 * shorter[call], allowed_seconds / to_longest})) {
        return static_cast<Call>(call);
      }
    }
    return Call::none;
  }

  // A function is called quadratic only if a second pair of runs says so too.
  Outcome try_longer_snakes() const {
    CallTimes shorter{};
    CallTimes longer{};
    Outcome outcome = try_length(kLongestSnake / 64, longer);
    for (int length = kLongestSnake / 16; length <= kLongestSnake; length *= 4) {
      if (outcome != Outcome::passed) {
        break;
      }
      shorter = longer;
      outcome = try_length(length, longer);
      if (outcome == Outcome::passed && find_quadratic(shorter, longer, length) != Call::none) {
        try_length(length / 4, shorter);
        try_length(length, longer);
        progress().call = find_quadratic(shorter, longer, length);
        outcome = progress().call == Call::none ? Outcome::passed : Outcome::too_slow;
      }
    }
    return outcome;
  }

  // A binary search for the shortest snake that fails.
  Attempt find_first_length(Attempt failed) {
    if (failed.outcome == Outcome::too_slow || failed.outcome == Outcome::hang) {
      return failed;
    }
    for (int passes = 0; passes + 1 < failed.length;) {
      subject_.longest = (passes + failed.length) / 2;
      if (const Attempt attempt = isolate([&] { return try_once(); }); attempt.passed()) {
        passes = subject_.longest;
      } else {
        failed = attempt;
        failed.length = subject_.longest;
      }
    }
    subject_.longest = failed.length;
    if (failed.rule >= 0) {
      shrink_broken_rule();
    }
    constexpr int kLongestToTrace = 2100;
    if (failed.length <= kLongestToTrace) {
      save(kGameFile, format_game_file(conformance::game_of_length(failed.length)));
    }
    return failed;
  }

  void shrink_broken_rule() const {
    isolate([&] {
      if (const Verdict failure = check_.run(subject_)) {
        save_failure(*failure);
        conformance::shrink(subject_, *failure, save_failure);
      }
      return Outcome::passed;
    });
  }

  // A crash cannot save its game. So the work is run again, and stopped just before the last call.
  static std::optional<GameFile> game_before(const Attempt& failed,
                                             const std::function<void()>& work) {
    std::remove(kGameFile);
    isolate([&] {
      save_game_at(failed.calls);
      work();
      return Outcome::passed;
    });
    return fs::exists(kGameFile) ? std::optional(read_game_file(kGameFile)) : std::nullopt;
  }

  Attempt shrink_crash_or_hang(Attempt failed) const {
    const std::optional<GameFile> first = game_before(failed, [&] { check_.run(subject_); });
    if (!first) {
      return failed;
    }
    int tries_left = 300;
    bool was_repeated = false;
    const auto fails_again = [&](const GameFile& game) -> std::optional<GameFile> {
      if (tries_left <= 0) {
        return {};
      }
      const Attempt attempt = isolate([&] { return outcome_of(play_game(game)); });
      tries_left -= attempt.outcome == Outcome::hang ? 12 : 1;
      if (attempt.outcome != failed.outcome || attempt.call != failed.call) {
        return {};
      }
      failed = attempt;
      was_repeated = true;
      return conformance::with_first_moves(game, attempt.move);
    };
    GameFile game = conformance::shrink_game(fails_again(*first).value_or(*first), fails_again);
    if (!was_repeated) {  // it needs the games before it, so only the whole test shows it
      std::rename(kGameFile, kExampleFile);
      return failed;
    }
    game = game_before(failed, [&] { play_game(game); }).value_or(game);
    game.title = fmt::format("This game ends in a {}", name_of(failed.outcome));
    save(kGameFile, format_game_file(game));
    save(kDetailFile, conformance::describe_moment(game));
    return failed;
  }

  const Request& request_;
  Check check_;
  Workarounds workarounds_;
  Subject subject_;
};

// A process per test would double the time. So tests share one until one of them fails, and from
// that one on each runs alone, where nothing that came before it can matter.
std::size_t count_passing(std::span<const Test> tests) {
  isolate([&] {
    for (const Test& test : tests) {
      if (test.run_here() != Outcome::passed) {
        break;
      }
      ++finished_tests();
    }
    return Outcome::passed;
  });
  return finished_tests();
}

Test first_trial(const Request& request) {
  const Trial& trial = request.trials.at(0);
  return {request, checks_in(request.stage).at(trial.test), trial.workarounds};
}

}  // namespace

std::string run_tests(const Request& request) {
  const std::vector<Check> checks = checks_in(request.stage);
  std::vector<Trial> trials = request.trials;
  for (std::size_t test = 0; request.trials.empty() && test < checks.size(); ++test) {
    trials.push_back({test, request.workarounds});
  }
  std::vector<Test> tests;
  tests.reserve(trials.size());
  for (const Trial& trial : trials) {
    tests.emplace_back(request, checks.at(trial.test), trial.workarounds);
  }
  std::string lines;
  const bool may_share = request.trials.empty() && request.stage != Stage::memory;
  const std::size_t known_to_pass = may_share ? count_passing(tests) : 0;

  for (std::size_t i = 0; i < tests.size(); ++i) {
    const Attempt attempt = i < known_to_pass ? Attempt{Outcome::passed} : tests[i].run();

    lines += fmt::format("{}{}\n", to_line(attempt), tests[i].name());
  }
  return lines;
}

std::string shrink_failure(const Request& request) {
  return to_line(first_trial(request).shrink());
}

std::string replay_failure(const Request& request) {
  return to_line(first_trial(request).replay());
}

}  // namespace snake::grader
