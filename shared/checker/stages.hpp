// Runs the tests of each stage, and sorts their failures into faults.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/runner_process.hpp"

namespace snake::grader {

struct FailedTest {
  Stage stage;
  Trial trial;  // with the workarounds for the faults that were found before
  std::string name;
  Attempt attempt;
};

// One mistake in the code, as far as tests can tell.
struct Fault {
  FailedTest first;
  std::optional<Workaround> workaround{};  // with which that test passes, if there is one
};

struct StageResult {
  Stage stage;
  std::size_t tests = 0;
  std::vector<FailedTest> failures{};
  std::vector<std::size_t> faults{};  // those that it is charged for, by their place in the list
  Workarounds workarounds{};          // with which it ran
};

struct StageResults {
  std::vector<StageResult> stages;
  std::vector<Fault> faults;
  Workarounds workarounds;  // for all of those faults
};

struct StagePlan {
  bool has_own_games;

  // A fault is charged to the first stage that shows it, and later stages run with a workaround.
  bool works_around_faults;

  // Whether a test that was too slow passes without the code's prints.
  std::function<bool(const FailedTest&)> passes_without_prints;
};

StageResults run_stages(Runner& runner, const StagePlan& plan);

// The function that a workaround replaces, if it replaces one.
Call function_of(Workaround workaround);

}  // namespace snake::grader
