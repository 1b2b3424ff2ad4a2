// Finds the simplest failure that shows a fault, and runs it once more to see where it happens.
#pragma once

#include <vector>

#include "checker/runner.hpp"

namespace snake::grader {

// Nothing if the test does not fail again.
std::optional<Evidence> gather_evidence(Runner& runner, const Fault& fault);

// Whether a leak or a crash begins with wrong answers that one of `all` hides, and not without
// them.
bool comes_with_wrong_answers(Runner& runner, const Fault& fault, Workarounds all);

// Plays a short game that calls every function, to see where each one is.
Evidence play_short_game(Runner& runner, Workarounds workarounds);

}  // namespace snake::grader
