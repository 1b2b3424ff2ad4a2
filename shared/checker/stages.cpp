#include "checker/stages.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "conformance/suite.hpp"

namespace snake::grader {
namespace {

using Tests = std::vector<FailedTest>;

// Code with more faults than this is too far from right to learn anything from workarounds.
constexpr std::ptrdiff_t kMostWorkarounds = 3;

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

// The likeliest come first: the narrowest, and then the function that gave the failure away.
std::vector<Workaround> candidates(const Attempt& attempt, Workarounds used) {
  std::vector<Workaround> list;
  for (std::size_t i = 1; i < kWorkaroundCount; ++i) {
    const auto one = static_cast<Workaround>(i);
    if (!used.has(one) && leaves_something_to_test(used | Workarounds{one})) {
      list.push_back(one);
    }
  }
  const Call likeliest = attempt.call == Call::choose_food ? attempt.call : attempt.last_change;
  std::stable_partition(list.begin(), list.end(), [&](Workaround one) {
    return one <= Workaround::check || function_of(one) == likeliest;
  });
  return list;
}

class StageRunner {
 public:
  StageRunner(Runner& runner, Stage stage, int longest, Facts& facts)
      : runner_(runner), longest_(longest), facts_(facts), result_{stage} {}

  StageFacts run() {
    run_all();
    // Code that does its work inside an assert is right, and needs the asserts in every run.
    const Workarounds asserts{Workaround::asserts};
    const auto met_assert = [](const FailedTest& test) { return test.attempt.met_assert; };
    if (!facts_.workarounds.has(Workaround::asserts) &&
        std::ranges::any_of(result_.failures, met_assert) &&
        still_failing(result_.failures, result_.workarounds | asserts).size() <
            result_.failures.size()) {
      facts_.workarounds = facts_.workarounds | asserts;
      run_all();
    }
    if (result_.stage == Stage::memory) {
      add_faults_of_memory();
    }

    Tests unexplained = result_.failures;
    if (result_.workarounds != facts_.workarounds) {
      unexplained = still_failing(unexplained, facts_.workarounds);
      if (result_.stage == Stage::tests && unexplained.size() < result_.failures.size()) {
        result_.faults.push_back(0);
      }
    }
    while (!unexplained.empty() && work_around_first(unexplained)) {
    }
    for (const FailedTest& test : unexplained) {
      add_without_workaround(test);
    }
    return result_;
  }

 private:
  // A lecturer's games count as they are, unless a fault would spoil every one of them.
  void run_all() {
    const Stage stage = result_.stage;
    const Workarounds harmless{Workaround::asserts, Workaround::reversed_segments};
    result_.workarounds = stage == Stage::memory  ? facts_.workarounds.without(kOfMemory)
                          : stage == Stage::tests ? facts_.workarounds & (kOfMemory | harmless)
                                                  : facts_.workarounds;
    Tests all;
    for (const conformance::Check& check : conformance::checks_of(stage)) {
      all.push_back({stage, all.size(), {}, {}, check.name});
    }
    for (std::size_t i = 0; stage == Stage::tests && i < runner_.settings().scheme.games.size();
         ++i) {
      const OwnGame& game = runner_.settings().scheme.games[i];
      all.push_back({stage, i, {}, {}, game.is_hidden ? "" : game.name, game.is_hidden});
    }
    result_.tests = all.size();
    result_.failures = still_failing(all, result_.workarounds);
  }

  Tests still_failing(Tests tests, Workarounds with) {
    std::erase_if(tests, [&](const FailedTest& test) { return test.stage != result_.stage; });
    Request request{.stage = result_.stage, .workarounds = with, .length = longest_};
    for (const FailedTest& test : tests) {
      request.tests.push_back(test.index);
    }
    const std::vector<Attempt> attempts = runner_.run_tests(request);
    for (std::size_t i = 0; i < tests.size(); ++i) {
      tests[i].workarounds = with;
      tests[i].attempt = attempts[i];
    }
    std::erase_if(tests, [](const FailedTest& test) { return test.attempt.passed(); });
    return tests;
  }

  void add_faults_of_memory() {
    for (std::size_t i = 0; i < facts_.faults.size(); ++i) {
      const Fault& fault = facts_.faults[i];
      if (fault.workaround && kOfMemory.has(*fault.workaround)) {
        result_.faults.push_back(i);
        if (result_.failures.empty()) {
          result_.failures.push_back(fault.first);
          ++result_.tests;
        }
      }
    }
  }

  void add_without_workaround(const FailedTest& test) {
    std::vector<Fault>& faults = facts_.faults;
    const auto same = std::ranges::find_if(faults, [&](const Fault& fault) {
      return !fault.workaround && fail_alike(fault.first.attempt, test.attempt);
    });
    const auto index = static_cast<std::size_t>(same - faults.begin());
    if (same == faults.end()) {
      faults.push_back({test});
    }
    if (std::ranges::count(result_.faults, index) == 0) {
      result_.faults.push_back(index);
    }
  }

  struct Effect {
    Workaround workaround;
    Attempt attempt;
  };

  std::vector<Effect> try_each(const FailedTest& test, Workarounds used) {
    const std::vector<Workaround> list = candidates(test.attempt, used);
    std::vector<Effect> effects(list.size());
    in_parallel(list.size(), runner_.settings().jobs, [&](std::size_t i) {
      const Tests failing = still_failing({test}, used | Workarounds{list[i]});
      effects[i] = {list[i], failing.empty() ? Attempt{Outcome::passed} : failing[0].attempt};
    });
    return effects;
  }

  // One test may meet two faults. A workaround for the first makes it fail later, and otherwise.
  std::optional<Workaround> first_of_two(const FailedTest& test,
                                         const std::vector<Effect>& effects) {
    const auto passes = [](const Effect& effect) { return effect.attempt.passed(); };
    int tries = 2;
    for (const Effect& effect : effects) {
      if (effect.attempt.move >= test.attempt.move && !fail_alike(effect.attempt, test.attempt) &&
          tries-- > 0 &&
          std::ranges::any_of(try_each(test, facts_.workarounds | Workarounds{effect.workaround}),
                              passes)) {
        return effect.workaround;
      }
    }
    return {};
  }

  int count_empty_functions() {
    constexpr std::array kRequired{Call::at,      Call::tail,     Call::move_to,
                                   Call::grow_to, Call::put_food, Call::segments};
    std::atomic<int> count = 0;
    in_parallel(kRequired.size(), runner_.settings().jobs, [&](std::size_t i) {
      const Run run = runner_.run({.task = Task::empty, .function = kRequired.at(i)});
      count += run.ending.outcome == Outcome::not_met ? 1 : 0;
    });
    return count;
  }

  // Looks for a workaround for the first of these tests, and removes those that then pass. Of those
  // with which the first passes, it takes the one that leaves the fewest failing.
  bool work_around_first(Tests& tests) {
    const FailedTest test = tests.front();
    if (facts_.faults.empty()) {
      facts_.empty_functions = count_empty_functions();
    }
    const auto found_so_far = std::ranges::count_if(
        facts_.faults, [](const Fault& fault) { return fault.workaround.has_value(); });
    const auto was_searched = [&](const Fault& fault) {
      return !fault.workaround && fault.first.attempt.outcome == test.attempt.outcome;
    };
    // Working functions in the place of several empty ones would earn marks for no work.
    if (test.stage >= Stage::memory || facts_.empty_functions > 1 ||
        found_so_far == kMostWorkarounds || std::ranges::any_of(facts_.faults, was_searched)) {
      return false;
    }
    const std::vector<Effect> effects = try_each(test, facts_.workarounds);
    std::optional<Workaround> best;
    Tests left = tests;
    for (const Effect& effect : effects) {
      if (effect.attempt.passed() && !left.empty()) {
        Tests with = still_failing(tests, facts_.workarounds | Workarounds{effect.workaround});
        if (with.size() < left.size()) {
          best = effect.workaround;
          left = std::move(with);
        }
      }
    }
    if (!best && found_so_far + 2 <= kMostWorkarounds) {
      best = first_of_two(test, effects);
      left = best ? still_failing(tests, facts_.workarounds | Workarounds{*best}) : left;
    }
    if (best) {
      tests = left;
      add_with_workaround(test, *best);
    }
    return best.has_value();
  }

  void add_with_workaround(const FailedTest& test, Workaround workaround) {
    facts_.workarounds = facts_.workarounds | Workarounds{workaround};
    facts_.faults.push_back({test, workaround});
    if (kOfMemory.has(workaround)) {
      result_.workarounds = result_.workarounds | Workarounds{workaround};
      result_.failures = still_failing(result_.failures, result_.workarounds);
    } else {
      result_.faults.push_back(facts_.faults.size() - 1);
    }
  }

  Runner& runner_;
  int longest_;
  Facts& facts_;
  StageFacts result_;
};

}  // namespace

void run_stage(Runner& runner, Stage stage, int longest, Facts& facts) {
  facts.stages.push_back(StageRunner(runner, stage, longest, facts).run());
}

}  // namespace snake::grader
