// food/: choosing a cell for one food, by how full the board is.
#include <algorithm>
#include <chrono>
#include <memory>

#include "core/variant.hpp"
#include "suite/catalogue.hpp"
#include "suite/counts.hpp"
#include "suite/points.hpp"
#include "suite/track.hpp"

namespace snake::bench {
namespace {

using Clock = std::chrono::steady_clock;

// The number of tries is a matter of luck, so one placement says little about the mean.
constexpr std::int64_t kFewestPlacements = 16;

// The chosen cells get no food, so the board stays as full as it was.
class FilledBoard {
 public:
  FilledBoard(const Variant& variant, Board board, std::size_t length, int batch)
      : arena_(board.width, board.height),
        snake_(variant.make(arena_, Track(board).body(length))),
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

  double count_accesses(const Combination& choice) const {
    return work_of_choosing(*snake_, choice, chosen_.size());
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
  // On a small board, some of them are 0 or the same.
  std::erase(lengths, 0);
  lengths.erase(std::unique(lengths.begin(), lengths.end()), lengths.end());
  return lengths;
}

void add_series(const FoodMethod& method, Board board, const Scope& scope,
                std::vector<Point>& points) {
  const std::size_t cells = board.cells();
  const Variant& variant = find_variant(method.structure, Build::plain);
  const int batch = method.batch;
  for (const std::size_t length :
       scope.chosen_lengths.empty() ? lengths_on(cells) : scope.chosen_lengths) {
    if (length + static_cast<std::size_t>(batch) > cells) {
      break;
    }
    const auto prepare = [=, &variant]() -> Loop {
      auto filled = std::make_shared<FilledBoard>(variant, board, length, batch);
      return [filled](benchmark::State& state) { filled->time_mean(state); };
    };
    const auto count = [=, &variant] {
      Counters counters = FilledBoard(variant, board, length, batch).time_tail();
      counters["empty_cells"] = static_cast<double>(cells - length);
      if (const Combination* choice = find_combination(variant.name)) {
        const Variant& counted = find_variant(variant.name, Build::counted);
        counters["accesses"] = FilledBoard(counted, board, length, batch).count_accesses(*choice);
      }
      return counters;
    };
    points.push_back({"food", std::string(method.name), board.name(), length, prepare, count});
  }
}

}  // namespace

void add_food_points(const Scope& scope, std::vector<Point>& points) {
  std::vector<Board> boards;
  if (!scope.board) {
    for (const int side : scope.board_sides) {
      boards.push_back({side, side});
    }
  } else if (scope.board->cells() <= kMostCellsForFood) {
    boards.push_back(*scope.board);
  }
  std::vector<FoodMethod> methods(kFoodMethods.begin(), kFoodMethods.end());
  const std::vector<std::string> names = scope.variants();
  for (const std::string& name : names) {
    if (std::none_of(methods.begin(), methods.end(),
                     [&](const FoodMethod& each) { return each.name == name; })) {
      methods.push_back({name, name, 1, "", 0, 0});
    }
  }
  for (const Board board : boards) {
    for (const FoodMethod& method : methods) {
      add_series(method, board, scope, points);
    }
  }
}

}  // namespace snake::bench
