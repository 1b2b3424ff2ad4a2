#include "checker/runner/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>

#include "checker/protocol.hpp"
#include "conformance/games.hpp"
#include "core/heap.hpp"

// Callgrind finds this function by name, and counts the instructions of each call.
extern "C" [[gnu::noinline]] void snake_measure_window(const std::function<void()>& operation) {
  for (int i = 0; i < snake::grader::kWindow; ++i) {
    operation();
  }
}

namespace snake::grader {
namespace {

using conformance::Failure;
using conformance::Rule;
using conformance::Subject;
using conformance::Verdict;

constexpr int kPatience = 5;  // seconds

// A snake that travels round a square board, and where it ought to be.
class Traveller {
 public:
  Traveller(int side, std::size_t length)
      : setup_(conformance::setup_on_tour(side, side, length)),
        path_(conformance::tour(side, side)),
        head_(length - 1),
        length_(length) {}

  // The snake is never destroyed: a fault there is for the memory stage to find.
  void start(const Subject& subject) {
    subject.watch(kPatience, nullptr);
    snake_ = subject.make(setup_.arena, setup_.body).release();
  }

  const Snake& snake() const { return *snake_; }
  Cell ahead(std::size_t cells) const { return path_[(head_ + cells) % path_.size()]; }

  void move() { snake_->move_to(path_[++head_ % path_.size()]); }
  void grow() {
    snake_->grow_to(path_[++head_ % path_.size()]);
    ++length_;
  }

  // Work that was skipped would look cheap.
  Verdict verify() const {
    std::vector<Cell> body;
    for (std::size_t i = 0; i < length_; ++i) {
      body.push_back(path_[(head_ - i) % path_.size()]);
    }
    if (snake_->segments() != body) {
      return Failure{Rule::move, fmt::format("segments() is wrong at a length of {}", length_)};
    }
    if (snake_->at(ahead(1)) != Tile::empty || snake_->at(body[length_ / 2]) != Tile::body) {
      return Failure{Rule::tile, fmt::format("at() is wrong at a length of {}", length_)};
    }
    return {};
  }

 private:
  Setup setup_;
  std::vector<Cell> path_;
  std::size_t head_;
  std::size_t length_;
  Snake* snake_ = nullptr;
};

// There are two windows, and the checker takes the cheaper. An array that doubles can then be
// caught copying itself in only one, so the cost is the amortised one.
void run_windows(std::string_view name, int length, const std::function<void()>& operation,
                 std::string& lines) {
  for (int window = 0; window < 2; ++window) {
    const auto start = std::chrono::steady_clock::now();
    snake_measure_window(operation);
    const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
    lines += fmt::format("{} {} {}\n", name, length, time.count());
  }
}

}  // namespace

Verdict measure_heap(const Subject& subject, std::string& lines) {
  constexpr int kSide = 256;
  constexpr int kGrown = 2048;
  constexpr int kMoves = 256;
  Traveller traveller(kSide, 1);
  const HeapLedger ledger;
  traveller.start(subject);
  const auto first_bytes = static_cast<double>(ledger.live_bytes());
  const auto first_blocks = static_cast<double>(ledger.live_blocks());

  // An array that doubles is at its worst just after it has done so, and any length may be that.
  double bytes_a_segment = 0;
  const std::uint64_t before_growing = allocations_so_far();
  for (int grown = 1; grown <= kGrown; ++grown) {
    traveller.grow();
    if (grown >= kGrown / 2) {
      const double bytes = static_cast<double>(ledger.live_bytes()) - first_bytes;
      bytes_a_segment = std::max(bytes_a_segment, bytes / grown);
    }
  }
  const double blocks = static_cast<double>(ledger.live_blocks()) - first_blocks;

  const std::uint64_t before_moving = allocations_so_far();
  for (int move = 0; move < kMoves; ++move) {
    traveller.move();
  }
  const auto in_moves = static_cast<double>(allocations_so_far() - before_moving);

  lines += fmt::format(
      "bytes-a-segment {}\nbytes-a-cell {}\nblocks-a-segment {}\nallocations-a-move {}\n"
      "allocations-to-grow {}\n",
      bytes_a_segment, first_bytes / (kSide * kSide), blocks / kGrown, in_moves / kMoves,
      before_moving - before_growing);
  return traveller.verify();
}

// The board grows with the snake, which fills a quarter of it. So work on the whole board is O(n).
Verdict measure_cost(const Subject& subject, FoodCost food, std::string& lines) {
  for (const int length : kLengths) {
    Traveller traveller(static_cast<int>(std::sqrt(4 * length)), static_cast<std::size_t>(length));
    traveller.start(subject);
    const Snake& snake = traveller.snake();
    std::size_t distance = 0;
    Rng rng(1);
    Cell chosen{};

    const auto move = [&] { traveller.move(); };
    const auto grow = [&] { traveller.grow(); };
    const auto collide = [&] { snake.at(traveller.ahead(++distance)); };
    const auto choose_food = [&] { snake.choose_food({&chosen, 1}, rng); };
    run_windows("move", length, move, lines);
    run_windows("collision", length, collide, lines);
    if (food == FoodCost::measured) {
      run_windows("food", length, choose_food, lines);
    }
    run_windows("grow", length, grow, lines);
    if (Verdict verdict = traveller.verify()) {
      return verdict;
    }
  }
  return {};
}

}  // namespace snake::grader
