#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "conformance/shrink.hpp"
#include "conformance/suite.hpp"
#include "core/variant.hpp"
#include "harness/tasks.hpp"
#include "harness/watch.hpp"
#include "harness/watched_snake.hpp"
#include "support/files.hpp"

namespace snake::grader {
namespace {

using conformance::Check;
using conformance::Collisions;
using conformance::Rule;
using conformance::Subject;
using conformance::Verdict;

// A lecturer's game must go the same way on every variant, so they all get the same food.
Subject subject() {
  const bool is_own_game = request().stage == Stage::tests;
  return watched_subject(request().workarounds |
                         (is_own_game ? Workarounds{Workaround::choose_food} : Workarounds()));
}

Verdict play_game(const GameFile& game) {
  if (request().rule == static_cast<int>(Rule::leak)) {
    return play_and_look_for_leaks(subject(), game);
  }
  return play(subject(), game,
              request().is_strict ? Collisions::checked : collisions_in(request().stage));
}

std::vector<Check> checks() {
  std::vector<Check> list = conformance::checks_of(request().stage);  // none for Stage::tests
  for (const std::string& text : request().own_games) {
    list.push_back(
        {"", [&text](const Subject&) { return play_game(parse_game_file(text, "the game")); }});
  }
  return list;
}

// Without a destructor, everything leaks.
Outcome outcome_of(const Verdict& verdict) {
  if (!verdict ||
      (verdict->rule == Rule::leak && request().workarounds.has(Workaround::destructor))) {
    return Outcome::passed;
  }
  Attempt& attempt = progress();
  attempt.rule = static_cast<int>(verdict->rule);
  attempt.verdict = describe(*verdict);
  if (verdict->game) {
    attempt.game = format_game_file(*verdict->game);
    attempt.move = verdict->game->moves.size();
  }
  return verdict->rule == Rule::leak ? Outcome::leak : Outcome::wrong_answer;
}

Verdict run_check(const Check& check) {
  begin_attempt();
  progress().length = check.uses_longest ? request().length : 0;
  return check.run(subject());
}

void report_attempt(Outcome outcome) {
  progress().outcome = outcome;
  report({.attempts = {progress()}});
}

}  // namespace

Outcome run_tests() {
  const std::vector<Check> all = checks();
  for (const std::size_t test : request().tests) {
    const Outcome outcome = outcome_of(run_check(all.at(test)));
    if (outcome != Outcome::passed) {
      return outcome;
    }
    report_attempt(outcome);
  }
  return Outcome::passed;
}

// A simpler game that kills the code ends this run. The checker then starts another.
Outcome shrink_failure() {
  int tried = 0;
  int skipped = request().skipped;
  const auto fails_again = [&](const GameFile& game) -> std::optional<GameFile> {
    if (++tried <= skipped) {
      return {};
    }
    begin_attempt();
    progress().step = tried;
    const Verdict verdict = play_game(game);
    if (!verdict || static_cast<int>(verdict->rule) != request().rule) {
      return {};
    }
    report_attempt(outcome_of(verdict));
    tried = skipped = 0;
    return verdict->game;
  };
  conformance::shrink_game(parse_game_file(request().game, "the game"), fails_again);
  return Outcome::passed;
}

Outcome replay_failure() {
  Verdict verdict;
  if (request().game.empty()) {
    verdict = run_check(checks().at(request().tests.at(0)));
  } else {
    verdict = play_game(parse_game_file(request().game, "the game"));
  }
  if (verdict && verdict->leaked_block != nullptr && sanitizer().describe_block != nullptr) {
    sanitizer().describe_block(verdict->leaked_block);
  }
  return outcome_of(verdict);
}

// A fault lands in the student's debugger, because everything runs in this one process.
Outcome run_by_hand(const std::vector<std::string>& words) {
  const auto is_named = [&](Stage stage) { return !words.empty() && words[0] == name_of(stage); };
  const auto stage = std::ranges::find_if(conformance::kStages, is_named);
  const bool is_game = words.size() == 1 && words[0].ends_with(".snake");
  if (variants().size() != 1 || (stage == conformance::kStages.end() && !is_game)) {
    std::puts("Give a stage, a stage and one of its tests, or a game file.");
    std::puts("The code must have one SNAKE_REGISTER line.");
    return Outcome::not_run;
  }
  request() = {.stage = is_game ? Stage::tests : *stage,
               .workarounds = {Workaround::asserts},
               .length = kLongestSnake};
  if (is_game) {
    request().own_games = {read_file_or_empty(to_path(words[0]))};
  }
  Outcome outcome = Outcome::not_run;
  for (const Check& check : checks()) {
    if (words.size() == 1 || words[1] == check.name) {
      fmt::print("{}\n", is_game ? words[0] : check.name);
      std::fflush(stdout);
      outcome = outcome_of(run_check(check));
      if (outcome != Outcome::passed) {
        break;
      }
    }
  }
  fmt::print("{}{}\n", progress().verdict,
             outcome == Outcome::not_run  ? "The stage has no test of that name."
             : outcome == Outcome::passed ? "All passed."
                                          : "");
  return outcome;
}

}  // namespace snake::grader
