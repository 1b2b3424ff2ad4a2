// snake-bench: the benchmarks under Google Benchmark's own command line.
#include <fmt/format.h>

#include <cstdio>

#include "suite/build_info.hpp"
#include "suite/points.hpp"
#include "suite/reporters.hpp"
#include "support/error.hpp"

namespace snake::bench {
namespace {

constexpr const char* kDefaultFilter =
    "^(step/(array|singly|doubly|ring)|food/(array|singly|doubly|ring)/20x20)/";

void print_help() {
  fmt::print(R"(Usage: snake-bench [flags]

Without flags it times a step and food placement on the four variants. With flags it
runs every benchmark that --benchmark_filter=REGEX matches, and by default all of them.

  step/NAME/LENGTH          a whole step of the game
  step/bare/LENGTH          the same on a ring with no interface
  move/NAME/LENGTH          its move alone
  collision/NAME/LENGTH     its collision check alone
  food/NAME/BOARD/LENGTH    choosing a cell for one food
  memory/NAME/BOARD/LENGTH  heap bytes and allocations
  cache/LAYOUT/LENGTH       a list walk, with the nodes in order or scattered
  draw/METHOD/LENGTH        a frame, and the bytes that it writes
  game/NAME/BOARD/LENGTH    a whole autopilot game

snake-report draws charts of them. Google Benchmark's flags:

)");
  benchmark::PrintDefaultHelp();
}

int run(std::vector<std::string> arguments) {
  const bool no_flags = arguments.size() == 1;
  if (!no_flags && arguments[1] == "--version") {
    fmt::print("snake-bench {}\n", kBuild.version);
    return 0;
  }
  // A later flag replaces an earlier one, so this is only a default.
  arguments.insert(arguments.begin() + 1, min_time_flag(0.05));
  if (no_flags) {
    arguments.push_back(fmt::format("--benchmark_filter={}", kDefaultFilter));
    arguments.emplace_back("--benchmark_counters_tabular=true");
  }
  const std::vector<std::string> unknown = initialize_library(arguments, print_help);
  if (!unknown.empty()) {
    fmt::print(stderr, "snake-bench: unknown flag '{}'; --help lists them\n", unknown.front());
    return 2;
  }

  if (!kBuild.optimised) {
    fmt::print(stderr, "snake-bench: this build is not optimised, so its times mean nothing\n");
  }
  describe_build();
  for (const Point& point : all_points({})) {
    register_point(point);
  }
  const Reporters reporters = reporters_for(arguments);
  if (benchmark::RunSpecifiedBenchmarks(reporters.display.get(), reporters.file.get()) == 0) {
    return 2;  // the library has said that the filter matches nothing
  }
  if (no_flags) {
    fmt::print(
        "\nThe last number in a name is the snake's length. --help shows how to run more.\n");
  }
  return 0;
}

}  // namespace
}  // namespace snake::bench

int main(int argc, char** argv) {
  return snake::run_reporting_errors("snake-bench", [&] {
    return snake::bench::run({argv, argv + argc});
  });
}
