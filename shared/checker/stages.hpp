// Runs the tests of each stage, and sorts their failures into faults.
#pragma once

#include "checker/runner.hpp"

namespace snake::grader {

// Adds a stage to the facts. A fault is put down to the first stage that shows it, and later stages
// run with a workaround for it. `longest` is the length of the memory stage's long snake.
void run_stage(Runner& runner, Stage stage, int longest, Facts& facts);

}  // namespace snake::grader
