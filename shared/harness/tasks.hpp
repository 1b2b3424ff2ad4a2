// The tasks of protocol.hpp. Each does what request() says, and returns how it ended.
#pragma once

#include <string>
#include <vector>

#include "harness/protocol.hpp"

namespace snake::grader {

// In tests.cpp.
Outcome run_tests();
Outcome shrink_failure();
Outcome replay_failure();
Outcome run_by_hand(const std::vector<std::string>& words);

// These measure a variant from outside, so that it need not count anything itself.
Outcome measure_work();
Outcome measure_memory();
Outcome measure_layout();

// In probes.cpp.
bool copies_linear_bytes();
bool marks_a_grid();
void look_for_empty_function();
void describe_holders();

}  // namespace snake::grader
