// snake-bench's JSON and CSV. The library's own reporters cannot be used as they are: its CSV
// aborts when two benchmarks have different counters, and its JSON may hold NaN, which is not JSON.
#pragma once

#include <benchmark/benchmark.h>

#include <memory>
#include <string>
#include <vector>

namespace snake::bench {

// Each is null where the library's own choice is right.
struct Reporters {
  std::unique_ptr<benchmark::BenchmarkReporter> display;
  std::unique_ptr<benchmark::BenchmarkReporter> file;
};

// The reporters for the formats that the command line or the environment asks for.
Reporters reporters_for(const std::vector<std::string>& arguments);

}  // namespace snake::bench
