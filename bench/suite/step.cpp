// step/, move/ and collision/: a whole step, and its two parts apart.
#include <algorithm>
#include <array>
#include <memory>

#include "core/variant.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

// A structure on a track, without a Game.
class Bare {
 public:
  Bare(const SnakeFactory& make, std::size_t length)
      : track_(Track::with_room_for(length)),
        arena_(track_.side(), track_.side()),
        snake_(make(arena_, track_.body(length))),
        length_(length),
        place_(length) {}

 protected:
  // Visits the path's next cell once for each element of `times`, going on at `restart` after the
  // last cell.
  template <typename Range, typename Visit>
  void visit_path(Range&& times, std::size_t restart, Visit visit) {
    Snake& snake = *snake_;
    const Cell* const first = track_.cells().data();
    const Cell* const end = first + track_.cells().size();
    const Cell* cell = first + place_;
    for ([[maybe_unused]] const auto& each : times) {
      visit(snake, *cell);
      cell = cell + 1 == end ? first + restart : cell + 1;
    }
    place_ = static_cast<std::size_t>(cell - first);
  }

  std::size_t length() const { return length_; }

 private:
  Track track_;
  Arena arena_;
  std::unique_ptr<Snake> snake_;
  std::size_t length_;
  std::size_t place_;
};

// move_to() alone, round and round the track.
struct Moves : Bare {
  using Bare::Bare;

  template <typename Range>
  void travel(Range&& times) {
    visit_path(times, 0, [](Snake& snake, Cell next) { snake.move_to(next); });
  }
};

// at() alone, for each empty cell ahead in turn: the answer that every survived step gets.
struct Collisions : Bare {
  using Bare::Bare;

  template <typename Range>
  void travel(Range&& times) {
    bool wrong = false;
    visit_path(times, length(),
               [&](const Snake& snake, Cell next) { wrong |= snake.at(next) != Tile::empty; });
    if (wrong) {
      throw std::runtime_error("at() says that an empty cell is taken");
    }
  }
};

// The work of one operation, on the counted build. Untracked storage has no counts, not zeros.
template <typename Traveller>
Counters count_work(const Variant& counted, std::size_t length) {
  constexpr std::array<int, 2> kTimes{};
  const auto traveller = std::make_unique<Traveller>(counted.make, length);
  Cost cost;
  {
    const Meter meter(cost);
    traveller->travel(kTimes);
  }
  if (cost.accesses() == 0) {
    return {};
  }
  const auto each = [&](std::uint64_t total) { return static_cast<double>(total) / kTimes.size(); };
  return {{"reads", each(cost.reads)}, {"writes", each(cost.writes)}, {"hops", each(cost.hops)}};
}

template <typename Traveller>
void add_family(const std::string& family, const Scope& scope, std::vector<Point>& points) {
  const std::vector<std::string> variants = scope.variants();
  for (const std::string& name : scope.structures()) {
    const bool has_counted_build = std::count(variants.begin(), variants.end(), name) > 0;
    for (const std::size_t length : scope.lengths()) {
      const auto prepare = [=]() -> Loop {
        auto traveller = std::make_shared<Traveller>(find_variant(name, Build::plain).make, length);
        return [traveller](benchmark::State& state) { traveller->travel(state); };
      };
      points.push_back({.family = family, .subject = name, .length = length, .prepare = prepare});
      if (has_counted_build) {
        points.back().count = [=] {
          return count_work<Traveller>(find_variant(name, Build::counted), length);
        };
      }
    }
  }
}

}  // namespace

void add_step_points(const Scope& scope, std::vector<Point>& points) {
  add_family<Lap>("step", scope, points);
  add_family<Moves>("move", scope, points);
  add_family<Collisions>("collision", scope, points);
}

}  // namespace snake::bench
