#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <functional>

#include "checker/runner/isolation.hpp"
#include "checker/runner/measure.hpp"
#include "checker/runner/touring_snake.hpp"
#include "support/files.hpp"

// Callgrind finds this function by name, and counts the instructions of each call.
extern "C" [[gnu::noinline]] void snake_measure_window(const std::function<void()>& operation,
                                                       int calls) {
  for (int i = 0; i < calls; ++i) {
    operation();
  }
}

namespace snake::grader {
namespace {

constexpr int kCallsPerWindow = 64;
constexpr int kTimedRepeats = 5;

std::string run_window(Operation operation, int length, int calls,
                       const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  snake_measure_window(work, calls);
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
  return fmt::format("{} {} {} {}\n", static_cast<int>(operation), length, calls, time.count());
}

// The board grows with the snake, which fills a quarter of it. So work on the whole board is O(n).
int side_for(int length) { return static_cast<int>(std::sqrt(4 * length)); }

// Adds the lines of one operation, and says whether its answers were right. There are two windows,
// and the checker takes the cheaper, so an array that copies itself once spoils only one.
bool run_windows(Operation operation, TouringSnake& tour, int length, std::string& lines) {
  const Snake& snake = tour.snake();
  bool is_right = true;
  std::size_t distance = 0;
  Rng rng(1);
  Cell chosen{-1, -1};
  std::function<void()> work = [&] { tour.grow(); };
  if (operation == Operation::move) {
    work = [&] { tour.move(); };
  } else if (operation == Operation::collision) {
    work = [&] { is_right = snake.at(tour.ahead(++distance)) == Tile::empty && is_right; };
  } else if (operation == Operation::food) {
    work = [&] { snake.choose_food({&chosen, 1}, rng); };
  }

  if (operation == Operation::doubling) {
    lines += run_window(operation, length, length, work);
  } else {
    lines += run_window(operation, length, kCallsPerWindow, work);
    lines += run_window(operation, length, kCallsPerWindow, work);
  }
  return is_right && (operation != Operation::food || snake.arena().contains(chosen));
}

// Saves the lines of one operation at every length as kDetailFile, if its answers are right.
Outcome time_one(Operation operation, Workarounds workarounds) {
  std::string lines;
  for (const int length : kLengths) {
    watch(0.25 + length / 3000.0, nullptr);
    progress().length = length;
    const std::clock_t start = std::clock();
    for (int repeat = 0; repeat < kTimedRepeats && std::clock() - start < CLOCKS_PER_SEC / 100;
         ++repeat) {
      TouringSnake tour(side_for(length), length, workarounds);
      tour.start();
      const bool asks = operation == Operation::collision || operation == Operation::food;
      if (!run_windows(operation, tour, length, lines) ||
          !(asks ? tour.has_right_tiles() : tour.has_right_body())) {
        return Outcome::wrong_answer;
      }
    }
  }
  save(kDetailFile, lines);
  return Outcome::passed;
}

}  // namespace

// An operation that fails has one line, with its Attempt.
std::string time_operations(const Request& request) {
  std::string lines;
  for (std::size_t index = 0; index < kOperationCount; ++index) {
    if (request.operations[index]) {
      const Attempt attempt =
          isolate([&] { return time_one(static_cast<Operation>(index), request.workarounds); });
      lines += attempt.passed() ? read_file(kDetailFile)
                                : fmt::format("failed {} {}\n", index, to_line(attempt));
    }
  }
  return lines;
}

// It runs in this process, because callgrind numbers its files by process.
std::string count_operations(const Request& request) {
  std::string lines;
  for (const int length : kLengths) {
    TouringSnake tour(side_for(length), length, request.workarounds);
    tour.start();
    for (std::size_t index = 0; index < kOperationCount; ++index) {
      if (request.operations[index]) {
        const auto operation = static_cast<Operation>(index);
        if (operation == Operation::doubling) {
          tour = TouringSnake(side_for(length), length, request.workarounds);
          tour.start();
        }
        run_windows(operation, tour, length, lines);
      }
    }
  }
  return lines;
}

}  // namespace snake::grader
