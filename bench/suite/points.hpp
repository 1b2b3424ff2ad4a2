// Everything that is measured. snake-bench and snake-report run the same points.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "suite/scope.hpp"

namespace snake::bench {

using Counters = std::map<std::string, double>;
using Loop = std::function<void(benchmark::State&)>;

// One benchmark, named FAMILY/SUBJECT[/BOARD]/LENGTH. Nothing is built until it is run.
struct Point {
  std::string family;
  std::string subject;
  std::string board{};
  std::size_t length = 0;
  std::function<Loop()> prepare;      // builds the structure, and returns the loop to be timed
  std::function<Counters()> count{};  // the figures that are not the loop's time, if any

  std::string series() const { return family + '/' + subject + (board.empty() ? "" : '/' + board); }
  std::string name() const { return series() + '/' + std::to_string(length); }
};

// The loop for an object whose repeat(n) makes n iterations.
template <typename Operation>
Loop repeating(std::shared_ptr<Operation> operation) {
  return [operation](benchmark::State& state) {
    while (state.KeepRunningBatch(state.max_iterations)) {
      operation->repeat(state.max_iterations);
    }
  };
}

// Within a series, the points come by rising length. Throws InputError if the scope is refused, or
// leaves nothing to measure.
std::vector<Point> all_points(const Scope& scope);

void add_step_points(const Scope& scope, std::vector<Point>& points);
void add_scattered_points(const Scope& scope, std::vector<Point>& points);
void add_grow_points(const Scope& scope, std::vector<Point>& points);
void add_food_points(const Scope& scope, std::vector<Point>& points);
void add_memory_points(const Scope& scope, std::vector<Point>& points);
void add_cache_points(const Scope& scope, std::vector<Point>& points);
void add_draw_points(const Scope& scope, std::vector<Point>& points);
void add_game_points(const Scope& scope, std::vector<Point>& points);

// Hands a point to Google Benchmark. Its loop throws if the structure misbehaves, because
// SkipWithError would let the program exit with status 0.
void register_point(const Point& point);

// benchmark::Initialize(). Returns the arguments that it does not know. The environment cannot
// turn the run into a list of names or a dry run, whose results would look like real ones.
std::vector<std::string> initialize_library(std::vector<std::string> arguments,
                                            void (*print_help)() = benchmark::PrintDefaultHelp);

// The flag for the least time that a loop runs, which is spelt differently since version 1.8.
std::string min_time_flag(double seconds);

}  // namespace snake::bench
