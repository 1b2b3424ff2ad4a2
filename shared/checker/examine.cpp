#include "checker/examine.hpp"

#include <algorithm>
#include <functional>

#include "checker/evidence.hpp"
#include "checker/measures.hpp"
#include "checker/stages.hpp"
#include "marking/costs.hpp"
#include "marking/marks.hpp"

namespace snake::grader {
namespace {

// Shrinking a failure takes time, and a student fixes the first ones first.
constexpr std::size_t kMostEvidence = 3;

// A snake that takes quadratic time to build would use up its fuel, and look like a hang.
constexpr int kLongestSlowSnake = 1024;

// These change what is measured, or how its answers are checked.
const Workarounds kAffectMeasuring{Workaround::asserts, Workaround::reversed_segments,
                                   Workaround::zeroed_memory, Workaround::constructor,
                                   Workaround::segments};

void side_by_side(int jobs, const std::vector<std::function<void()>>& tasks) {
  in_parallel(tasks.size(), jobs, [&](std::size_t i) { tasks[i](); });
}

// Whether the feedback will have no function to point at.
bool is_flawless(const Facts& facts, const Scheme& scheme) {
  const Marking marking = mark(facts, scheme);
  return facts.faults.empty() && marking.structure.misses.empty() &&
         too_slow_for_long_snakes(facts.series).empty() &&
         std::ranges::none_of(facts.series,
                              [](const Series& one) { return one.failure.has_value(); }) &&
         std::ranges::all_of(marking.bounds,
                             [](const BoundMark& bound) { return bound.judgement.misses.empty(); });
}

void observe(Runner& runner, Facts& facts) {
  const int jobs = runner.settings().jobs;
  runner.fit_fuel();
  const auto play_games = [&] {
    for (const Stage stage : conformance::kStages) {
      if (stage != Stage::memory) {
        run_stage(runner, stage, 0, facts);
      }
    }
  };
  // Work is measured meanwhile, in the hope that it needs no workaround.
  std::vector<Series> series;
  side_by_side(jobs, {play_games, [&] { series = measure_work(runner, {}); }});
  const Workarounds needed = facts.workarounds & kAffectMeasuring;
  facts.series = needed.empty() ? series : measure_work(runner, needed);

  Facts measured = facts;
  const auto finish_stages = [&] {
    const bool is_slow = !too_slow_for_long_snakes(facts.series).empty();
    run_stage(runner, Stage::memory, is_slow ? kLongestSlowSnake : kLongestSnake, facts);
    if (runner.settings().scheme.weights.contains(Stage::tests)) {
      run_stage(runner, Stage::tests, 0, facts);
    }
    in_parallel(std::min(facts.faults.size(), kMostEvidence), jobs, [&](std::size_t i) {
      Fault& fault = facts.faults[i];
      fault.evidence = fault.first.is_hidden ? std::nullopt : gather_evidence(runner, fault);
      fault.comes_with_wrong_answers = comes_with_wrong_answers(runner, fault, facts.workarounds);
    });
  };
  const auto finish_measuring = [&] {
    measure_memory(runner, measured);
    if (!is_flawless(measured, runner.settings().scheme)) {
      measured.visits = play_short_game(runner, needed).visits;
    }
  };
  side_by_side(jobs, {finish_stages, finish_measuring});
  facts.figures = measured.figures;
  facts.copies_linear_bytes = measured.copies_linear_bytes;
  facts.breach = measured.breach;
  facts.visits = measured.visits;
}

}  // namespace

Facts examine(const Programs& programs, const Settings& settings) {
  Runner runner(programs, settings);
  Facts facts;
  try {
    observe(runner, facts);
  } catch (const CannotTest& failure) {
    facts = {.build = {failure.outcome}};
    if (failure.outcome != Outcome::timed_out) {
      facts.build.accident = play_short_game(runner, {}).accident;
    }
  }
  facts.died_without_a_word = runner.met_silent_death();
  facts.can_count = !programs.measuring.empty();
  facts.has_sanitizers = programs.is_sanitized;
  return facts;
}

}  // namespace snake::grader
