#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <vector>

namespace snake::bench {

// Finds the slowest of a series of calls. The same series is made several times, and each call
// keeps its least time: the work is the same in every round, but an interruption is not.
class SlowestCall {
 public:
  static constexpr int kRounds = 5;

  explicit SlowestCall(std::size_t calls)
      : least_(calls, std::numeric_limits<double>::infinity()) {}

  template <typename Call>
  void time(std::size_t number, Call call) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    call();
    const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
    least_[number] = std::min(least_[number], taken.count());
  }

  // It includes one reading of the clock.
  double nanoseconds() const { return *std::max_element(least_.begin(), least_.end()); }

  // The same for a call that does nothing.
  static double clock_nanoseconds() {
    SlowestCall nothing(1);
    for (int round = 0; round < kRounds; ++round) {
      nothing.time(0, [] {});
    }
    return nothing.nanoseconds();
  }

 private:
  std::vector<double> least_;
};

}  // namespace snake::bench
