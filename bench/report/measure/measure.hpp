// Measuring this machine. Each round is a new start of this program, so that the system loads it at
// new random addresses: at an unlucky one, a loop can take three times as long.
#pragma once

#include <string>

#include "report/measure/rounds.hpp"

namespace snake::report {

// The flag with which this program runs one round. Its value is that Round, as JSON.
inline constexpr const char* kRoundFlag = "--one-round";

// Runs the benchmarks, with progress on standard error. Throws std::runtime_error if one fails that
// is not a student's.
//
// `command` is this program's command line. It is run again with kRoundFlag added, and must then
// call run_one_round() with the same plan.
Results measure(const Plan& plan, const std::vector<bench::Point>& points, Names command);

// Writes a line of JSON for each point to kTrialsFile, in the current folder.
void run_one_round(const Plan& plan, const std::string& round_json);
inline constexpr const char* kTrialsFile = "trials.jsonl";

// Starts Google Benchmark with the report's own settings, whatever the environment says.
void start_library();

}  // namespace snake::report
