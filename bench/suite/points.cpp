#include "suite/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <forward_list>

#include "suite/catalogue.hpp"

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

}  // namespace

std::vector<std::size_t> Scope::lengths() const {
  std::vector<std::size_t> all;
  for (std::size_t length = 4; length <= longest; length *= 4) {
    all.push_back(length);
  }
  return all;
}

std::vector<std::string> Scope::variants() const { return names_of(kVariants, students); }

std::vector<std::string> Scope::structures() const {
  std::vector<std::string> names = variants();
  for (const Structure& baseline : kBaselines) {
    const auto* const original =
        std::find_if(kVariants.begin(), kVariants.end(),
                     [&](const Structure& variant) { return variant.twin == baseline.name; });
    const auto place = original == kVariants.end()
                           ? names.end()
                           : std::find(names.begin(), names.end(), original->name) + 1;
    names.emplace(place, baseline.name);
  }
  return names;
}

std::vector<Point> all_points(const Scope& scope) {
  std::vector<Point> points;
  add_step_points(scope, points);
  add_food_points(scope, points);
  add_memory_points(scope, points);
  add_cache_points(scope, points);
  add_draw_points(scope, points);
  add_game_points(scope, points);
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
  std::vector<char*> argv(kept.size());
  for (std::size_t i = 0; i < argv.size(); ++i) {
    argv[i] = kept[i].data();
  }
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data(), print_help);
  return {argv.begin() + 1, argv.begin() + argc};
}

std::string min_time_flag(double seconds) {
  return fmt::format("--benchmark_min_time={}{}", seconds, Since18<benchmark::State> ? "s" : "");
}

}  // namespace snake::bench
