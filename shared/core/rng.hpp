#pragma once

#include <cstddef>
#include <cstdint>

namespace snake {

// Seeded random numbers (the SplitMix64 generator). The distributions of <random> differ between
// standard libraries, and a seed must give the same game everywhere.
class Rng {
 public:
  explicit Rng(std::uint64_t seed = 0) : state_(seed) {}

  // A number from 0 to bound - 1, each equally likely. The bound must be positive.
  std::size_t below(std::size_t bound) {
    ++draws_;
    // The last, incomplete run of `bound` values would favour small results, so it is redrawn.
    const std::uint64_t last_full_run = UINT64_MAX - bound + 1;
    while (true) {
      const std::uint64_t value = next();
      const std::uint64_t result = value % bound;
      if (value - result <= last_full_run) {
        return static_cast<std::size_t>(result);
      }
    }
  }

  // How often below() was called. The memory view shows it as the tries that food took.
  std::uint64_t draws() const { return draws_; }

 private:
  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return mixed ^ (mixed >> 31U);
  }

  std::uint64_t state_;
  std::uint64_t draws_ = 0;
};

}  // namespace snake
