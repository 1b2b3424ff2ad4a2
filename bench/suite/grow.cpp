// grow/: one call of grow_to(), while a snake grows from half the length to the length.
// A ring that doubles starts full, so it is copied exactly once on the way.
#include <algorithm>
#include <cmath>
#include <memory>

#include "suite/catalogue.hpp"
#include "suite/counts.hpp"
#include "suite/points.hpp"
#include "suite/slowest.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

// The array and the singly linked list need length x length work to grow that far.
constexpr std::size_t kLongestGrown = 4096;

// Stopping the clock to build new snakes has a cost, which this many calls share.
constexpr std::size_t kFewestCalls = 4096;

// On the smallest board that fits, because building the snakes takes longer than growing them.
class Growth {
 public:
  explicit Growth(std::size_t length) : Growth(Track(board_for(length)), length) {}

  void time_mean(const Variant& variant, benchmark::State& state) const {
    std::vector<std::unique_ptr<Snake>> snakes((kFewestCalls - 1) / targets_.size() + 1);
    while (state.KeepRunningBatch(std::ssize(snakes) * std::ssize(targets_))) {
      state.PauseTiming();
      for (std::unique_ptr<Snake>& snake : snakes) {
        snake.reset();
      }
      for (std::unique_ptr<Snake>& snake : snakes) {
        snake = variant.make(arena_, start_);
      }
      state.ResumeTiming();
      for (const std::unique_ptr<Snake>& snake : snakes) {
        for (const Cell target : targets_) {
          snake->grow_to(target);
        }
      }
    }
  }

  Counters time_slowest(const Variant& variant) const {
    SlowestCall slowest(targets_.size());
    for (int round = 0; round < SlowestCall::kRounds; ++round) {
      const std::unique_ptr<Snake> snake = variant.make(arena_, start_);
      for (std::size_t i = 0; i < targets_.size(); ++i) {
        slowest.time(i, [&] { snake->grow_to(targets_[i]); });
      }
    }
    return {{"slowest_ns", slowest.nanoseconds()}, {"clock_ns", SlowestCall::clock_nanoseconds()}};
  }

  Counters count(const Variant& counted) const {
    const std::unique_ptr<Snake> snake = counted.make(arena_, start_);
    Cost total;
    std::uint64_t most = 0;
    for (const Cell target : targets_) {
      const Cost cost = cost_of([&] { snake->grow_to(target); });
      total += cost;
      most = std::max(most, cost.accesses());
    }
    const auto calls = static_cast<double>(targets_.size());
    Counters counters{{"allocations", static_cast<double>(total.allocations) / calls}};
    if (most > 0) {
      counters["accesses"] = static_cast<double>(total.accesses()) / calls;
      counters["slowest_accesses"] = static_cast<double>(most);
    }
    return counters;
  }

 private:
  Growth(const Track& track, std::size_t length)
      : arena_(track.arena()), start_(track.body((length + 1) / 2)) {
    const auto targets = std::span(track.cells()).first(length).subspan(start_.size());
    targets_.assign(targets.begin(), targets.end());
  }

  static Board board_for(std::size_t length) {
    const int side = 2 * static_cast<int>(std::ceil(std::sqrt(static_cast<double>(length)) / 2));
    return {side, side};
  }

  Arena arena_;
  std::vector<Cell> start_;
  std::vector<Cell> targets_;
};

}  // namespace

void add_grow_points(const Scope& scope, std::vector<Point>& points) {
  for (const std::string& name : scope.variants(kOtherGrowth)) {
    const Variant& variant = find_variant(name, Build::plain);
    for (const std::size_t length : scope.lengths(kLongestGrown)) {
      const auto prepare = [&variant, length]() -> Loop {
        return [&variant, growth = Growth(length)](benchmark::State& state) {
          growth.time_mean(variant, state);
        };
      };
      const auto count = [&variant, length] {
        const Growth growth(length);
        Counters counters = growth.time_slowest(variant);
        if (const Variant* counted = counted_build(variant.name)) {
          counters.merge(growth.count(*counted));
        }
        return counters;
      };
      points.push_back({"grow", name, "", length, prepare, count});
    }
  }
}

}  // namespace snake::bench
