// step/, move/ and collision/: a whole step, and its two parts apart.
#include <algorithm>
#include <memory>

#include "baselines/bare.hpp"
#include "suite/catalogue.hpp"
#include "suite/counts.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

// The combinations only repeat what the four show at greater lengths.
constexpr std::size_t kLongestCombination = 65'536;

// A structure on a track, without a Game. Its calls are virtual.
struct TrackSnake {
  TrackSnake(const Variant& variant, std::size_t snake_length, std::optional<Board> board)
      : length(snake_length),
        track(Track::with_room_for(length, board)),
        arena(track.arena()),
        snake(variant.make(arena, track.body(length))),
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

  void repeat(std::int64_t times) {
    place = visit_in_turn(track.cells(), place, 0, times,
                          [&subject = *snake](Cell target) { subject.move_to(target); });
  }
};

// at() alone, for each empty cell ahead in turn. A step that the snake survives asks the same.
struct Collisions : TrackSnake {
  using TrackSnake::TrackSnake;

  void repeat(std::int64_t times) {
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
  BareSteps(std::size_t length, std::optional<Board> board)
      : track_(Track::with_room_for(length, board)),
        snake_(start(track_.setup(length))),
        place_(length) {}

  void repeat(std::int64_t times) {
    // As a local it stays in registers, as in a program that has only this one snake.
    BareSnake snake = std::move(snake_);
    place_ = visit_in_turn(track_.turns(), place_, 0, times, [&](Direction turn) {
      if (!snake.step(turn)) {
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

// The work of one operation. Untracked storage has no counts, not zeros.
template <typename Operation>
Counters count_work(const Variant& counted, std::size_t length, std::optional<Board> board) {
  constexpr int kTimes = 2;
  const auto operation = std::make_unique<Operation>(counted, length, board);
  Cost cost;
  {
    const Meter meter(cost);
    operation->repeat(kTimes);
  }
  if (cost.accesses() == 0) {
    return {};
  }
  const auto each = [&](std::uint64_t total) { return static_cast<double>(total) / kTimes; };
  return {{"reads", each(cost.reads)}, {"writes", each(cost.writes)}, {"hops", each(cost.hops)}};
}

template <typename Operation>
void add_family(const std::string& family, const std::vector<std::string>& more, const Scope& scope,
                std::vector<Point>& points) {
  for (const std::string& name : scope.structures(more)) {
    const bool is_more = std::find(more.begin(), more.end(), name) != more.end();
    for (const std::size_t length : scope.lengths(is_more ? kLongestCombination : SIZE_MAX)) {
      const auto prepare = [=, board = scope.board] {
        return repeating(
            std::make_shared<Operation>(find_variant(name, Build::plain), length, board));
      };
      points.push_back({.family = family, .subject = name, .length = length, .prepare = prepare});
      if (const Variant* counted = counted_build(name)) {
        points.back().count = [=, board = scope.board] {
          return count_work<Operation>(*counted, length, board);
        };
      }
    }
  }
}

}  // namespace

void add_step_points(const Scope& scope, std::vector<Point>& points) {
  add_family<TrackGame>("step", kOneChoiceChanged, scope, points);
  for (const std::size_t length : scope.lengths()) {
    points.push_back({"step", kBare, "", length, [=, board = scope.board] {
                        return repeating(std::make_shared<BareSteps>(length, board));
                      }});
  }
  add_family<Moves>("move", kOneChoiceChanged, scope, points);
  add_family<Collisions>("collision", kOtherCheck, scope, points);
}

}  // namespace snake::bench
