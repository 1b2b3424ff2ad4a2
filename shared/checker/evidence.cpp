#include "checker/evidence.hpp"

#include <algorithm>

#include "checker/sanitizer_report.hpp"
#include "conformance/suite.hpp"

namespace snake::grader {
namespace {

using conformance::Rule;

Request with_game(Request request, Task task, const std::string& game) {
  request.task = task;
  request.game = game;
  return request;
}

Evidence replay(Runner& runner, const Request& request, const std::string& game) {
  const Run run = runner.run(with_game(request, Task::replay, game));
  const std::string& folder = runner.programs().source_folder;
  Evidence evidence{.attempt = run.ending,
                    .accident = accident_in(run.output, folder),
                    .prints = std::string(prints_in(run.output))};
  if (run.ending.cause != Cause::unknown) {
    evidence.accident.cause = run.ending.cause;
    evidence.accident.message = run.ending.thrown;
  }
  for (const Visit& visit : run.seen.visits) {
    for (const Place& place : own_places({visit.place}, folder)) {
      evidence.visits.push_back({visit.call, place});
    }
  }
  for (const Place& place : own_places(run.seen.failed_asserts, folder)) {
    evidence.failed_assert = {place.file, place.line};
  }
  return evidence;
}

// The harness tries simpler games until one kills it. If that is the same death, it starts again
// from that game, and otherwise after it.
Attempt shrink(Runner& runner, Request request, Attempt best) {
  constexpr int kMostStarts = 40;
  for (int starts = 0; starts < kMostStarts; ++starts) {
    const Run run = runner.run(with_game(request, Task::shrink, best.game));
    best = run.seen.attempts.empty() ? best : run.seen.attempts.back();
    if (run.ending.passed() || run.ending.step == 0) {
      break;
    }
    const bool is_simpler = fail_alike(run.ending, best) && !run.ending.game.empty();
    best = is_simpler ? run.ending : best;
    request.skipped = is_simpler ? 0 : run.ending.step;
  }
  return best;
}

// A binary search for the shortest snake that fails.
Attempt find_first_length(Runner& runner, Request request, Attempt failed) {
  for (int passes = 0; failed.outcome != Outcome::hang && passes + 1 < failed.length;) {
    request.length = (passes + failed.length) / 2;
    const Attempt attempt = runner.run(request).ending;
    passes = attempt.passed() ? request.length : passes;
    failed = attempt.passed() ? failed : attempt;
  }
  return failed;
}

}  // namespace

std::optional<Evidence> gather_evidence(Runner& runner, const Fault& fault) {
  const FailedTest& test = fault.first;
  Attempt best = test.attempt;
  Request request{
      .stage = test.stage,
      .workarounds = test.workarounds,
      .tests = {test.index},
      // An at() that is wrong may have been so before this stage could tell.
      .is_strict = fault.workaround == Workaround::at && best.rule == static_cast<int>(Rule::tile),
      .rule = best.rule};
  const std::vector<conformance::Check> checks = conformance::checks_of(test.stage);
  std::optional<GameFile> example =
      test.index < checks.size() ? checks[test.index].example : std::nullopt;
  std::optional<Evidence> evidence;
  if (best.length > 0) {
    constexpr int kLongestToTrace = 2100;
    best = find_first_length(runner, request, best);
    request.length = best.length;
    example = best.length <= kLongestToTrace ? conformance::game_of_length(best.length) : example;
  } else if (!best.game.empty()) {
    best = shrink(runner, request, best);
    evidence = replay(runner, request, best.game);
  }
  // Some failures need more than one game, so only the whole test shows them.
  if (!evidence || !fail_alike(evidence->attempt, best)) {
    best.game.clear();
    evidence = replay(runner, request, "");
    evidence->example = example ? format_game_file(*example) : evidence->attempt.game;
    evidence->attempt.game.clear();
  } else {
    evidence->first_length = parse_game_file(best.game, "the game").setup.body.size();
  }
  if (evidence->attempt.passed()) {
    return {};
  }

  const auto replay_with = [&](Workaround one) {
    Request other = request;
    other.workarounds = other.workarounds | Workarounds{one};
    return replay(runner, other, best.game);
  };
  if (evidence->attempt.met_assert && !evidence->failed_assert) {
    evidence->failed_assert = replay_with(Workaround::asserts).failed_assert;
  }
  evidence->hangs_without_check = best.rule == static_cast<int>(Rule::invariant) &&
                                  replay_with(Workaround::check).attempt.outcome == Outcome::hang;
  return evidence;
}

// The simplest game that leaks or dies has wrong answers before that, so the damage came first. A
// shorter snake has none, so the function that answers is not simply unfinished.
bool comes_with_wrong_answers(Runner& runner, const Fault& fault, Workarounds all) {
  if (!fault.evidence || fault.evidence->attempt.game.empty()) {
    return false;
  }
  const Attempt& attempt = fault.evidence->attempt;
  const Workarounds hiding{Workaround::at, Workaround::segments, Workaround::tail};
  const bool leaks =
      attempt.outcome == Outcome::leak && !(fault.first.workarounds & hiding).empty();
  // The stages before `collide` let at() miss the body.
  const bool dies = attempt.rule < 0 && fault.first.stage < Stage::collide &&
                    all.without(fault.first.workarounds).has(Workaround::at);
  const Request request{.workarounds = fault.first.workarounds.without(hiding), .is_strict = true};
  const auto ending_of = [&](const std::string& game) {
    return runner.run(with_game(request, Task::replay, game)).ending.outcome;
  };
  return (leaks ? ending_of(attempt.game) != Outcome::passed
                : dies && ending_of(attempt.game) == Outcome::wrong_answer) &&
         ending_of(format_game_file(conformance::game_of_length(leaks ? 1 : 2))) == Outcome::passed;
}

Evidence play_short_game(Runner& runner, Workarounds workarounds) {
  return replay(runner, {.workarounds = workarounds, .is_strict = true},
                "board:\n>>@.*.\n......\nseed: 1\nmoves: R3\n");
}

}  // namespace snake::grader
