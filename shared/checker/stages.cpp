#include "checker/stages.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace snake::grader {
namespace {

// Code with more faults than this is too far from right to learn anything from workarounds.
constexpr std::size_t kMostWorkarounds = 3;

// These faults crash every game, but are about memory. The memory stage is charged for them.
const Workarounds kOfMemory{Workaround::any_delete, Workaround::zeroed_memory,
                            Workaround::destructor};

// Each pair would rest on each other, and leave nothing of the student's to test.
bool leaves_something_to_test(Workarounds all) {
  const auto both = [&](Workaround a, Workaround b) { return all.has(a) && all.has(b); };
  return !both(Workaround::at, Workaround::segments) &&
         !both(Workaround::tail, Workaround::segments) &&
         !both(Workaround::reversed_segments, Workaround::segments) &&
         !both(Workaround::constructor, Workaround::grow_to);
}

bool fail_alike(const Attempt& a, const Attempt& b) {
  return a.outcome == b.outcome && a.rule == b.rule && (a.rule >= 0 || a.call == b.call);
}

class FaultFinder {
 public:
  FaultFinder(Runner& runner, const StagePlan& plan) : runner_(runner), plan_(plan) {}

  StageResults run() {
    for (const Stage stage : conformance::kStages) {
      run_stage(stage, stage == Stage::memory ? results_.workarounds.without(kOfMemory)
                                              : results_.workarounds);
    }
    if (plan_.has_own_games) {
      // A lecturer's games count as they are, unless a fault would spoil every one of them.
      run_stage(Stage::tests,
                results_.workarounds & (kOfMemory | Workarounds{Workaround::reversed_segments}));
    }
    return results_;
  }

 private:
  void run_stage(Stage stage, Workarounds workarounds) {
    StageResult result{.stage = stage, .workarounds = workarounds};
    for (const NamedAttempt& named : runner_.run_stage(stage, workarounds)) {
      const FailedTest test{stage, {result.tests++, workarounds}, named.name, named.attempt};
      if (!test.attempt.passed() &&
          !(test.attempt.outcome == Outcome::too_slow && plan_.passes_without_prints(test))) {
        result.failures.push_back(test);
      }
    }
    if (stage == Stage::memory) {
      charge_faults_of_memory(result);
    }

    std::vector<FailedTest> unexplained = result.failures;
    if (workarounds != results_.workarounds) {
      unexplained = still_failing(unexplained, results_.workarounds);
      if (stage == Stage::tests && unexplained.size() < result.failures.size()) {
        result.faults.push_back(0);
      }
    }
    while (!unexplained.empty() && work_around_first(unexplained, result)) {
    }
    for (const FailedTest& test : unexplained) {
      charge_without_workaround(test, result);
    }
    results_.stages.push_back(result);
  }

  void charge_faults_of_memory(StageResult& result) const {
    for (std::size_t i = 0; i < results_.faults.size(); ++i) {
      const Fault& fault = results_.faults[i];
      if (fault.workaround && kOfMemory.has(*fault.workaround)) {
        result.faults.push_back(i);
        if (result.failures.empty()) {
          result.failures.push_back(fault.first);
          ++result.tests;
        }
      }
    }
  }

  void charge_without_workaround(const FailedTest& test, StageResult& result) {
    std::vector<Fault>& faults = results_.faults;
    const auto same = std::find_if(faults.begin(), faults.end(), [&](const Fault& fault) {
      return !fault.workaround && fail_alike(fault.first.attempt, test.attempt);
    });
    const auto index = static_cast<std::size_t>(same - faults.begin());
    if (same == faults.end()) {
      faults.push_back({test});
    }
    if (std::count(result.faults.begin(), result.faults.end(), index) == 0) {
      result.faults.push_back(index);
    }
  }

  std::vector<FailedTest> still_failing(const std::vector<FailedTest>& tests, Workarounds with) {
    std::vector<FailedTest> failing;
    std::vector<Trial> trials;
    for (const FailedTest& test : tests) {
      if (test.stage == tests.front().stage) {
        trials.push_back({test.trial.test, with});
      }
    }
    const std::vector<Attempt> attempts =
        trials.empty() ? std::vector<Attempt>() : runner_.run_trials(tests.front().stage, trials);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      if (!attempts[i].passed()) {
        failing.push_back({tests[i].stage, trials[i], tests[i].name, attempts[i]});
      }
    }
    return failing;
  }

  // The likeliest come first: the narrowest, and then the function that last changed the snake.
  std::vector<Workaround> candidates(const Attempt& attempt, Workarounds used) const {
    std::vector<Workaround> list;
    for (std::size_t i = 0; i < kWorkaroundCount; ++i) {
      const auto one = static_cast<Workaround>(i);
      if (!used.has(one) && leaves_something_to_test(used | Workarounds{one})) {
        list.push_back(one);
      }
    }
    std::stable_partition(list.begin(), list.end(), [&](Workaround one) {
      return one <= Workaround::check || function_of(one) == attempt.last_change;
    });
    return list;
  }

  struct Effect {
    Workaround workaround;
    Attempt attempt;
  };

  std::vector<Effect> try_each(const FailedTest& test, Workarounds used) {
    const std::vector<Workaround> list = candidates(test.attempt, used);
    std::vector<Trial> trials;
    trials.reserve(list.size());
    for (const Workaround one : list) {
      trials.push_back({test.trial.test, used | Workarounds{one}});
    }
    const std::vector<Attempt> attempts = runner_.run_trials(test.stage, trials);
    std::vector<Effect> effects;
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      effects.push_back({list[i], attempts[i]});
    }
    return effects;
  }

  // Of the workarounds that make the first test pass, the one that leaves the fewest failing.
  std::optional<Workaround> best_workaround(const std::vector<FailedTest>& tests,
                                            const std::vector<Effect>& effects) {
    std::optional<Workaround> best;
    std::size_t fewest = tests.size();
    for (const Effect& effect : effects) {
      if (effect.attempt.passed() && fewest > 0) {
        const Workarounds with = results_.workarounds | Workarounds{effect.workaround};
        if (const std::size_t left = still_failing(tests, with).size(); left < fewest) {
          best = effect.workaround;
          fewest = left;
        }
      }
    }
    return best;
  }

  // One test may meet two faults. A workaround for the first makes it fail later, and otherwise.
  std::optional<Workaround> first_of_two(const FailedTest& test,
                                         const std::vector<Effect>& effects) {
    const auto passes = [](const Effect& effect) { return effect.attempt.passed(); };
    int tries = 2;
    for (const Effect& effect : effects) {
      if (effect.attempt.move >= test.attempt.move && !fail_alike(effect.attempt, test.attempt) &&
          tries-- > 0) {
        const auto second = try_each(test, results_.workarounds | Workarounds{effect.workaround});
        if (std::any_of(second.begin(), second.end(), passes)) {
          return effect.workaround;
        }
      }
    }
    return {};
  }

  // A search with long snakes would be slow. So only a faulty segments() is worked around there,
  // which would keep every cost from being measured.
  std::optional<Workaround> find_workaround(const std::vector<FailedTest>& tests) {
    const FailedTest& test = tests.front();
    if (test.stage >= Stage::memory) {
      const bool is_segments = test.attempt.call == Call::segments && test.attempt.length > 0 &&
                               test.attempt.rule < 0 &&
                               !results_.workarounds.has(Workaround::segments);
      return is_segments && !results_.workarounds.has(Workaround::at)
                 ? std::optional(Workaround::segments)
                 : std::nullopt;
    }
    const std::vector<Effect> effects = try_each(test, results_.workarounds);
    const std::optional<Workaround> best = best_workaround(tests, effects);
    return best || worked_around_ + 2 > kMostWorkarounds ? best : first_of_two(test, effects);
  }

  // Looks for a workaround for the first of these tests, and removes those that then pass.
  bool work_around_first(std::vector<FailedTest>& tests, StageResult& result) {
    const FailedTest test = tests.front();
    const auto was_searched = [&](const Fault& fault) {
      return !fault.workaround && fault.first.attempt.outcome == test.attempt.outcome;
    };
    if (!plan_.works_around_faults || worked_around_ == kMostWorkarounds ||
        std::any_of(results_.faults.begin(), results_.faults.end(), was_searched)) {
      return false;
    }
    const std::optional<Workaround> found = find_workaround(tests);
    if (!found) {
      return false;
    }
    ++worked_around_;
    results_.workarounds = results_.workarounds | Workarounds{*found};
    results_.faults.push_back({test, found});
    tests = still_failing(tests, results_.workarounds);
    if (kOfMemory.has(*found)) {
      result.workarounds = result.workarounds | Workarounds{*found};
      result.failures = still_failing(result.failures, result.workarounds);
    } else {
      result.faults.push_back(results_.faults.size() - 1);
    }
    return true;
  }

  Runner& runner_;
  const StagePlan& plan_;
  StageResults results_;
  std::size_t worked_around_ = 0;
};

}  // namespace

StageResults run_stages(Runner& runner, const StagePlan& plan) {
  return FaultFinder(runner, plan).run();
}

Call function_of(Workaround workaround) {
  constexpr std::array<Call, kWorkaroundCount> kFunctions{
      Call::segments,    Call::none,    Call::none,    Call::destructor, Call::check,
      Call::constructor, Call::move_to, Call::grow_to, Call::put_food,   Call::tail,
      Call::choose_food, Call::at,      Call::segments};
  return kFunctions[static_cast<std::size_t>(workaround)];
}

}  // namespace snake::grader
