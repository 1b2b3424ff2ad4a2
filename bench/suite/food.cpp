// food/: choosing a cell for one food, by how full the board is.
#include <algorithm>
#include <chrono>
#include <memory>

#include "core/variant.hpp"
#include "suite/catalogue.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

using Clock = std::chrono::steady_clock;

// The number of tries is a matter of luck, so one placement says little about the mean.
constexpr std::int64_t kFewestPlacements = 16;

// The chosen cells get no food, so the board stays as full as it was.
class Board {
 public:
  Board(const std::string& structure, int side, std::size_t length, int batch)
      : arena_(side, side),
        snake_(find_variant(structure, Build::plain).make(arena_, Track(side).body(length))),
        chosen_(static_cast<std::size_t>(batch)),
        // A fixed seed would repeat the same luck in every repetition, and hide it from the spread.
        rng_(static_cast<std::uint64_t>(Clock::now().time_since_epoch().count())) {}

  // An iteration is one food, whatever the batch.
  void time_mean(benchmark::State& state) {
    while (state.KeepRunningBatch(kFewestPlacements * std::ssize(chosen_))) {
      for (std::int64_t i = 0; i < kFewestPlacements; ++i) {
        snake_->choose_food(chosen_, rng_);
      }
    }
    for (const Cell cell : chosen_) {
      if (!arena_.contains(cell) || snake_->at(cell) != Tile::empty) {
        throw std::runtime_error("choose_food() chose a cell that is not empty");
      }
    }
  }

  // Times placements one by one: 2,000 of them, or as few as 200 if they are slow. A player waits
  // for the whole batch, so this time is not divided by it.
  Counters time_tail() {
    std::vector<double> times;
    const Clock::time_point enough = Clock::now() + std::chrono::milliseconds(100);
    while (times.size() < 200 || (times.size() < 2000 && Clock::now() < enough)) {
      const Clock::time_point start = Clock::now();
      snake_->choose_food(chosen_, rng_);
      times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return {{"p99_ns", times[(times.size() - 1) * 99 / 100]}};
  }

 private:
  Arena arena_;
  std::unique_ptr<Snake> snake_;
  std::vector<Cell> chosen_;
  Rng rng_;
};

// From 1% to 90% full, and then by the cells that are left, down to one.
std::vector<std::size_t> lengths_on(std::size_t cells) {
  std::vector<std::size_t> lengths;
  for (const std::size_t percent : {1U, 10U, 30U, 50U, 70U, 80U, 90U}) {
    lengths.push_back((cells * percent + 50) / 100);
  }
  for (const std::size_t left : {256U, 64U, 16U, 8U, 4U, 1U}) {
    if (left * 15 < cells) {
      lengths.push_back(cells - left);
    }
  }
  return lengths;
}

void add_series(const FoodMethod& method, int side, std::vector<Point>& points) {
  const std::size_t cells = Arena(side, side).cell_count();
  const std::string structure(method.structure);
  const int batch = method.batch;
  for (const std::size_t length : lengths_on(cells)) {
    if (std::cmp_less(cells - length, batch)) {
      break;
    }
    const auto prepare = [=]() -> Loop {
      auto board = std::make_shared<Board>(structure, side, length, batch);
      return [board](benchmark::State& state) { board->time_mean(state); };
    };
    const auto count = [=] {
      Counters counters = Board(structure, side, length, batch).time_tail();
      counters["empty_cells"] = static_cast<double>(cells - length);
      return counters;
    };
    const std::string board = board_name(side);
    points.push_back({"food", std::string(method.name), board, length, prepare, count});
  }
}

}  // namespace

void add_food_points(const Scope& scope, std::vector<Point>& points) {
  for (const int side : scope.board_sides) {
    for (const FoodMethod& method : kFoodMethods) {
      add_series(method, side, points);
    }
    for (const std::string& student : scope.students) {
      add_series({student, student, 1, "", 0, 0}, side, points);
    }
  }
}

}  // namespace snake::bench
