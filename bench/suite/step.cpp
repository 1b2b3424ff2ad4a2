// step/, move/ and collision/: a whole step, and its two parts apart.
#include <algorithm>
#include <array>
#include <memory>

#include "baselines/bare.hpp"
#include "core/variant.hpp"
#include "suite/catalogue.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

// A structure on a track, without a Game.
struct TrackSnake {
  TrackSnake(const SnakeFactory& make, std::size_t snake_length)
      : length(snake_length),
        track(Track::with_room_for(length)),
        arena(track.side(), track.side()),
        snake(make(arena, track.body(length))),
        place(length) {}

  std::size_t length;
  Track track;
  Arena arena;
  std::unique_ptr<Snake> snake;
  std::size_t place;  // on the track, of the cell that is visited next
};

// move_to() alone, round and round the track.
struct Moves : TrackSnake {
  using TrackSnake::TrackSnake;

  template <typename Range>
  void repeat(Range&& times) {
    place = visit_in_turn(track.cells(), place, 0, times,
                          [&subject = *snake](Cell target) { subject.move_to(target); });
  }
};

// at() alone, for each empty cell ahead in turn. A step that the snake survives asks the same.
struct Collisions : TrackSnake {
  using TrackSnake::TrackSnake;

  template <typename Range>
  void repeat(Range&& times) {
    bool wrong = false;
    const Snake& subject = *snake;
    place = visit_in_turn(track.cells(), place, length, times,
                          [&](Cell target) { wrong |= subject.at(target) != Tile::empty; });
    if (wrong) {
      throw std::runtime_error("at() says that an empty cell is taken");
    }
  }
};

// The same steps as a TrackGame makes, on a BareSnake.
class BareSteps {
 public:
  explicit BareSteps(std::size_t length)
      : track_(Track::with_room_for(length)), snake_(start(track_.setup(length))), place_(length) {}

  void repeat(benchmark::State& state) {
    // As a local it stays in registers, as in a program that has only this one snake.
    BareSnake snake = std::move(snake_);
    place_ = visit_in_turn(track_.turns(), place_, 0, state, [&](Turn turn) {
      if (!snake.step(*turn)) {
        throw std::runtime_error("the snake died on a clear path");
      }
    });
    snake_ = std::move(snake);
  }

 private:
  static BareSnake start(const Setup& setup) { return {setup.arena, setup.body}; }

  Track track_;
  BareSnake snake_;
  std::size_t place_;
};

void add_bare_points(const Scope& scope, std::vector<Point>& points) {
  const bool name_is_taken = std::count(scope.students.begin(), scope.students.end(), kBare) > 0;
  for (const std::size_t length : scope.lengths()) {
    const auto prepare = [=]() -> Loop {
      auto steps = std::make_shared<BareSteps>(length);
      return [steps](benchmark::State& state) { steps->repeat(state); };
    };
    points.push_back({"step", name_is_taken ? kBareBesideStudent : kBare, "", length, prepare});
  }
}

// The work of one operation, on the counted build. Untracked storage has no counts, not zeros.
template <typename Operation>
Counters count_work(const Variant& counted, std::size_t length) {
  constexpr std::array<int, 2> kTimes{};
  const auto operation = std::make_unique<Operation>(counted.make, length);
  Cost cost;
  {
    const Meter meter(cost);
    operation->repeat(kTimes);
  }
  if (cost.accesses() == 0) {
    return {};
  }
  const auto each = [&](std::uint64_t total) { return static_cast<double>(total) / kTimes.size(); };
  return {{"reads", each(cost.reads)}, {"writes", each(cost.writes)}, {"hops", each(cost.hops)}};
}

template <typename Operation>
void add_family(const std::string& family, const Scope& scope, std::vector<Point>& points) {
  const std::vector<std::string> variants = scope.variants();
  for (const std::string& name : scope.structures()) {
    const bool has_counted_build = std::count(variants.begin(), variants.end(), name) > 0;
    for (const std::size_t length : scope.lengths()) {
      const auto prepare = [=]() -> Loop {
        auto operation = std::make_shared<Operation>(find_variant(name, Build::plain).make, length);
        return [operation](benchmark::State& state) { operation->repeat(state); };
      };
      points.push_back({.family = family, .subject = name, .length = length, .prepare = prepare});
      if (has_counted_build) {
        points.back().count = [=] {
          return count_work<Operation>(find_variant(name, Build::counted), length);
        };
      }
    }
  }
}

}  // namespace

void add_step_points(const Scope& scope, std::vector<Point>& points) {
  add_family<TrackGame>("step", scope, points);
  add_bare_points(scope, points);
  add_family<Moves>("move", scope, points);
  add_family<Collisions>("collision", scope, points);
}

}  // namespace snake::bench
