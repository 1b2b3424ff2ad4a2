#include "points.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "catalogue.hpp"

namespace snake::bench {
namespace {

// Google Benchmark calls a function several times while it looks for an iteration count, so the
// structure that was built last is kept.
struct Prepared {
  std::string name;
  Loop loop;
  Counters counters;
};

void run(const Point& point, benchmark::State& state) {
  static Prepared last;
  try {
    if (last.name != point.name()) {
      last = {};
      last.loop = point.prepare();
      last.counters = point.count ? point.count() : Counters{};
      last.name = point.name();
    }
    last.loop(state);
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("{}: {}", point.name(), error.what()));
  }
  state.counters.insert(last.counters.begin(), last.counters.end());
}

// The library has no version macro, but skipped() came in the same release as the unit of time.
template <typename State>
concept Since18 = requires(State state) {
  state.skipped();
};

}  // namespace

std::vector<std::size_t> Scope::lengths() const {
  std::vector<std::size_t> all;
  for (std::size_t length = 4; length <= longest; length *= 4) {
    all.push_back(length);
  }
  return all;
}

std::vector<std::string> Scope::variants() const {
  std::vector<std::string> names(kVariants.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = kVariants[i].name;
  }
  names.insert(names.end(), guests.begin(), guests.end());
  return names;
}

std::vector<std::string> Scope::structures() const {
  std::vector<std::string> names = variants();
  for (const Structure& baseline : kBaselines) {
    names.emplace_back(baseline.name);
  }
  return names;
}

std::vector<Point> all_points(const Scope& scope) {
  std::vector<Point> points;
  add_step_points(scope, points);
  add_food_points(scope, points);
  add_memory_points(scope, points);
  add_cache_points(scope, points);
  return points;
}

void register_point(const Point& point) {
  benchmark::RegisterBenchmark(point.name().c_str(),
                               [point](benchmark::State& state) { run(point, state); });
}

std::string min_time_flag(double seconds) {
  return fmt::format("--benchmark_min_time={}{}", seconds, Since18<benchmark::State> ? "s" : "");
}

}  // namespace snake::bench
