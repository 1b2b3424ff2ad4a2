#include "suite/points.hpp"

#include <fmt/format.h>
#include <regex.h>

#include <algorithm>
#include <forward_list>

#include "gamefile/text.hpp"
#include "support/error.hpp"

namespace snake::bench {
namespace {

// Google Benchmark calls a function several times while it looks for an iteration count, so the
// structure that was built last is kept.
struct Prepared {
  std::string name;
  // These nodes use up the heap's small free blocks, so that a list's nodes lie side by side.
  std::forward_list<char> filler;
  Loop loop;
  Counters counters;
};

void run(const Point& point, benchmark::State& state) {
  static Prepared last;
  if (last.name != point.name()) {
    last = {};
    last.name = point.name();
    last.filler.resize(8192);
    last.loop = point.prepare();
    last.counters = point.count ? point.count() : Counters{};
  }
  last.loop(state);
  state.counters.insert(last.counters.begin(), last.counters.end());
}

// The library has no version macro, but skipped() came in the same release as the unit of time.
template <typename State>
concept Since18 = requires(State state) {
  state.skipped();
};

// The same kind of expression as Google Benchmark's own filter takes.
void keep_matching(const std::string& filter, std::vector<Point>& points) {
  regex_t expression;
  if (regcomp(&expression, filter.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    throw InputError(fmt::format("the filter {} is not a regular expression", quote(filter)));
  }
  std::erase_if(points, [&](const Point& point) {
    return regexec(&expression, point.name().c_str(), 0, nullptr, 0) != 0;
  });
  regfree(&expression);
  if (points.empty()) {
    throw InputError(fmt::format(
        "no benchmark matches the filter {}; ./run bench --benchmark_list_tests lists their names",
        quote(filter)));
  }
}

}  // namespace

std::vector<Point> all_points(const Scope& scope) {
  scope.check();
  std::vector<Point> points;
  for (const auto add : {add_step_points, add_scattered_points, add_grow_points, add_food_points,
                         add_memory_points, add_cache_points, add_draw_points, add_game_points}) {
    add(scope, points);
  }
  if (!scope.filter.empty()) {
    keep_matching(scope.filter, points);
  }
  return points;
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
void register_point(const Point& point) {
  benchmark::RegisterBenchmark(point.name().c_str(),
                               [point](benchmark::State& state) { run(point, state); });
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

std::vector<std::string> initialize_library(std::vector<std::string> arguments,
                                            void (*print_help)()) {
  static std::vector<std::string> kept;  // the library goes on pointing at the program's name
  kept = std::move(arguments);
  // A later flag replaces these. An older library does not know the second.
  const std::string no_dry_run = "--benchmark_dry_run=false";
  kept.insert(kept.begin() + 1, {"--benchmark_list_tests=false", no_dry_run});
  std::vector<char*> argv(kept.size());
  for (std::size_t i = 0; i < argv.size(); ++i) {
    argv[i] = kept[i].data();
  }
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data(), print_help);
  std::vector<std::string> unknown(argv.begin() + 1, argv.begin() + argc);
  std::erase(unknown, no_dry_run);
  return unknown;
}

std::string min_time_flag(double seconds) {
  return fmt::format("--benchmark_min_time={}{}", seconds, Since18<benchmark::State> ? "s" : "");
}

}  // namespace snake::bench
