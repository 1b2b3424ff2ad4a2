// The runs that measure work and memory, and that look for what an exercise forbids.
#pragma once

#include <vector>

#include "checker/runner.hpp"

namespace snake::grader {

// Nothing if the compiler cannot count.
std::vector<Series> measure_work(Runner& runner, Workarounds workarounds);

// Adds the figures and any breach. It needs the series.
void measure_memory(Runner& runner, Facts& facts);

}  // namespace snake::grader
