#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "harness/prints.hpp"
#include "harness/tasks.hpp"
#include "harness/walk.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

constexpr int kChangesPerWindow = 32;
constexpr int kQuestionsPerWindow = 128;

// Slow code gets fewer calls and shorter snakes. Every limit is an amount of work, and none a time.
constexpr int kFewestCalls = 4;
constexpr std::int64_t kWorkPerWindow = 200'000;
constexpr double kMostWorkPerCall = 500'000;
constexpr double kMostWorkPerSnake = 150'000'000;
constexpr std::size_t kFewestLengths = 3;

// Each length is four times the one before.
std::vector<int> lengths_for(Shape shape) {
  if (shape == Shape::coil) {
    return {64, 256, 1024, 4096, 16384, 65536};
  }
  return shape == Shape::crowded ? std::vector{64, 256, 1024, 4096, 16384}
                                 : std::vector{32, 128, 512};
}

// The board grows with the snake, so work on the whole board is O(n) too. A line of cells gives a
// search tree sorted keys, and a diagonal gives a poor hash function equal ones.
Walk walk_for(Shape shape, int length) {
  const auto size = static_cast<std::size_t>(length);
  const int side = static_cast<int>(std::sqrt(length));
  if (shape == Shape::coil || shape == Shape::crowded) {
    return shape == Shape::coil ? Walk(2 * side, size) : Walk(side, size - 4);
  }
  const int cells = length + 6 * kChangesPerWindow;
  const int half = cells / 2;
  std::vector<Cell> path;
  for (int i = 0; i < cells; ++i) {
    const Cell step{(i + 1) / 2, shape == Shape::diagonal ? i / 2 : half - i / 2};
    path.push_back(shape == Shape::row ? Cell{i, 1} : shape == Shape::column ? Cell{1, i} : step);
  }
  const int width = shape == Shape::row ? cells : shape == Shape::column ? 3 : half + 1;
  const int height = shape == Shape::row ? 3 : shape == Shape::column ? cells : half + 1;
  return {width, height, path, size};
}

// The places 0 to size - 1 in an order in which any few are spread out evenly.
std::size_t spread(int call, std::size_t size) {
  constexpr double kGoldenRatio = 0.6180339887;
  return static_cast<std::size_t>(std::fmod((call + 1) * kGoldenRatio, 1) *
                                  static_cast<double>(size));
}

class WorkMeasurer {
 public:
  // Returns false at the first wrong answer.
  bool measure(int length) {
    Walk walk = walk_for(request().shape, length);
    progress().length = length;
    Rng rng(1);
    bool is_right = true;
    const auto ask = [&](Cell cell, Tile tile) { is_right = walk.at(cell) == tile && is_right; };
    const auto take = [&](Operation operation, int calls, const std::function<void(int)>& call) {
      const bool changes = calls == kChangesPerWindow || operation == Operation::doubling;
      if (is_right && is_wanted(operation)) {
        const Point point = mean_of(operation, calls, call);
        is_right = is_right && (!changes || walk.has_right_body());
        if (is_right) {
          report({.points = {points_[operation].emplace_back(point)}});
        }
      }
    };

    take(Operation::constructor, 1, [&](int) { walk.start(); });
    take(Operation::segments, 1, [&](int) { is_right = walk.has_right_body(); });
    take(Operation::miss, kQuestionsPerWindow,
         [&](int i) { ask(walk.ahead(1 + spread(i, walk.free_cells())), Tile::empty); });
    take(Operation::hit, kQuestionsPerWindow,
         [&](int i) { ask(walk.segment(spread(i, walk.length())), Tile::body); });
    take(Operation::food, kQuestionsPerWindow,
         [&](int) { is_right = walk.snake().arena().contains(walk.choose_food(rng)) && is_right; });
    take(Operation::move, kChangesPerWindow, [&](int) { walk.move(); });
    take(Operation::grow, kChangesPerWindow, [&](int) { walk.grow(); });
    take(Operation::doubling, length, [&](int) { walk.grow(); });
    take(Operation::destructor, 1, [&](int) { walk.stop(); });
    return is_right;
  }

  // Whether the next snake can be built, read and destroyed, if its cost rises as the last one did.
  bool can_go_on() const {
    return std::ranges::none_of(points_, [](const auto& entry) {
      const std::vector<Point>& points = entry.second;
      if (!is_per_segment(entry.first) || points.size() < kFewestLengths) {
        return false;
      }
      const Point& last = points.back();
      const double rise = last.work / std::max(points[points.size() - 2].work, 1.0);
      return 4 * last.length * last.work * rise > kMostWorkPerSnake;
    });
  }

 private:
  static bool is_per_segment(Operation operation) {
    return Set<Operation>{Operation::constructor, Operation::segments, Operation::destructor}.has(
        operation);
  }

  bool is_wanted(Operation operation) {
    // Doubling a snake that grows in O(n) would take long, and tell nothing new.
    if (const std::vector<Point>& grown = points_[Operation::grow];
        operation == Operation::doubling &&
        (grown.empty() || grown.back().work > 4 * grown.front().work)) {
      return false;
    }
    const std::vector<Point>& points = points_[operation];
    return request().operations.has(operation) &&
           (points.size() < kFewestLengths || points.back().work < kMostWorkPerCall);
  }

  // The cheaper of two windows, so an array that copies itself once spoils only one. A doubling is
  // one window, with every copy in it.
  static Point mean_of(Operation operation, int calls, const std::function<void(int)>& call) {
    progress().step = static_cast<int>(operation);
    const int length = progress().length;
    const bool is_whole = is_per_segment(operation) || operation == Operation::doubling;
    const double most_work = is_whole ? kMostWorkPerSnake : kWorkPerWindow;
    Point cheapest{operation, length, HUGE_VAL};
    for (int window = 0; window < (is_whole ? 1 : 2); ++window) {
      take_printed_bytes();
      const std::int64_t before = work_so_far();
      const auto work = [&] { return static_cast<double>(work_so_far() - before); };
      int made = 0;
      while (made < calls && (made < kFewestCalls || work() < most_work)) {
        call(made++);
      }
      const double parts = is_per_segment(operation) ? length : made;
      if (const double mean = work() / parts; mean < cheapest.work) {
        cheapest = {operation, length, mean, take_printed_bytes() / parts};
      }
    }
    return cheapest;
  }

  std::map<Operation, std::vector<Point>> points_;
};

}  // namespace

Outcome measure_work() {
  WorkMeasurer measurer;
  for (const int length : lengths_for(request().shape)) {
    if (measurer.can_go_on() && !measurer.measure(length)) {
      return Outcome::wrong_answer;
    }
  }
  return Outcome::passed;
}

}  // namespace snake::grader
