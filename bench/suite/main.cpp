// snake-bench: the benchmarks under Google Benchmark's own command line.
#include <fmt/format.h>

#include <cstdio>

#include "gamefile/text.hpp"
#include "suite/build_info.hpp"
#include "suite/catalogue.hpp"
#include "suite/points.hpp"
#include "suite/reporters.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::bench {
namespace {

void print_help() {
  fmt::print(R"(Usage: snake-bench [flags]

By default it times a step on each body with each collision check, and food
on the four variants.

  --filter REGEX   run every benchmark whose name matches; . matches all
  --size WxH       the board, at least 4x4
  --lengths A,B,C  the snake's lengths
  --with NAME      also your own variant, or a combination: array-grid-index

  step/NAME/LENGTH          a whole step of the game
  step/bare/LENGTH          the same on a ring with no interface
  move/NAME/LENGTH          its move alone
  collision/NAME/LENGTH     its collision check alone
  scattered/NAME/LENGTH     a list's step, with its nodes scattered in memory
  grow/NAME/LENGTH          growing by one segment: the mean and the slowest
  food/NAME/BOARD/LENGTH    choosing a cell for one food (up to {} cells)
  memory/NAME/BOARD/LENGTH  heap bytes and allocations
  start/NAME/BOARD/LENGTH   building a short snake on a huge board
  cache/LAYOUT/LENGTH       a list walk, with the nodes in order or scattered
  draw/METHOD/LENGTH        a frame, and the bytes that it writes
  game/NAME/BOARD/LENGTH    a whole autopilot game (up to {} cells)

snake-report draws charts of them. With any of Google Benchmark's flags, the
default is every benchmark:

)",
             kMostCellsForFood, kMostCellsForGame);
  benchmark::PrintDefaultHelp();
}

// Takes this program's own flags out of the arguments, and leaves the library's.
Scope take_scope(std::vector<std::string>& arguments) {
  Scope scope;
  const std::map<std::string, std::function<void(const std::string&)>> flags{
      {"--filter", [&](const std::string& text) { scope.filter = text; }},
      {"--size", [&](const std::string& text) { scope.board = parse_board(text); }},
      {"--lengths", [&](const std::string& text) { scope.chosen_lengths = parse_lengths(text); }},
      {"--with", [&](const std::string& text) { scope.students.push_back(text); }}};
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::size_t sign = arguments[i].find('=');
    const auto flag = flags.find(arguments[i].substr(0, sign));
    if (flag == flags.end()) {
      rest.push_back(arguments[i]);
    } else if (sign != std::string::npos) {
      flag->second(arguments[i].substr(sign + 1));
    } else if (++i < arguments.size() && !arguments[i].starts_with("--")) {
      flag->second(arguments[i]);
    } else {
      throw InputError(fmt::format("{} needs a value; --help shows it", flag->first));
    }
  }
  arguments = std::move(rest);
  return scope;
}

std::string default_filter(const Scope& scope) {
  return fmt::format("^(step/({})|food/({})/{})/", joined(scope.variants(kOtherCheck), "|"),
                     joined(scope.variants(), "|"), scope.board.value_or(kStandardBoard).name());
}

int run(std::vector<std::string> arguments) {
  if (arguments.size() > 1 && arguments[1] == "--version") {
    fmt::print("snake-bench {}\n", kBuild.version);
    return 0;
  }
  Scope scope = take_scope(arguments);
  const bool only_own_flags = arguments.size() == 1;
  const bool runs_the_default = only_own_flags && scope.filter.empty();
  if (runs_the_default) {
    scope.filter = default_filter(scope);
  }
  if (only_own_flags) {
    arguments.insert(arguments.end(),
                     {"--benchmark_filter=all", "--benchmark_counters_tabular=true"});
  }
  // A later flag replaces an earlier one, so this is only a default.
  arguments.insert(arguments.begin() + 1, min_time_flag(0.05));
  const std::vector<std::string> unknown = initialize_library(arguments, print_help);
  if (!unknown.empty()) {
    throw InputError(fmt::format("unknown flag {}; --help lists them", quote(unknown.front())));
  }
  for (const Point& point : all_points(scope)) {
    register_point(point);
  }
  const Reporters reporters = reporters_for(arguments);

  if (!kBuild.optimised) {
    fmt::print(
        stderr,
        "snake-bench: this build is not optimised, so its times are not those of a release\n");
  }
  describe_build();
  if (benchmark::RunSpecifiedBenchmarks(reporters.display.get(), reporters.file.get()) == 0) {
    return kExitBadInput;  // the library has said that the filter matches nothing
  }
  if (runs_the_default) {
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
