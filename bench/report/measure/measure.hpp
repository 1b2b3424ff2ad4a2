#pragma once

#include <string>

#include "report/measure/plan.hpp"
#include "report/measure/trial.hpp"
#include "report/text.hpp"

namespace snake::report {

// Runs the benchmarks, with progress on standard error, and returns the text of results.json.
// Throws std::runtime_error if a benchmark fails that is not a student's.
//
// `command` is this program's command line. It is run again with kLauncherFlag added, and must then
// call act_as_launcher() with the same plan.
std::string measure(const Plan& plan, const Names& command);
void act_as_launcher(const Plan& plan, int socket);

}  // namespace snake::report
