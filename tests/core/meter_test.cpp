// Which accesses a Meter counts. That depends on how the stack is laid out, so .ci/extra also runs
// this file on arm64, with each compiler and with and without optimisation.
#include <gtest/gtest.h>

#include <array>
#include <memory>

#include "core/tracked.hpp"

namespace snake {
namespace {

// Enough locals to reach both ends of a frame.
[[gnu::noinline]] int add_up_copies(const Counted<int>& original) {
  std::array<Counted<int>, 40> copies;
  copies.front() = original;
  copies.back() = copies.front();
  return copies.front() + copies.back();
}

[[gnu::noinline]] int double_a_copy(const Counted<int>& original) {
  const auto copy = original;  // NOLINT(performance-unnecessary-copy-initialization)
  return copy + copy;
}

void expect_two_reads_of(const Counted<int>& stored) {
  Cost cost;
  int sum = 0;
  {
    const Meter meter(cost);
    sum = add_up_copies(stored) + double_a_copy(stored);
  }
  EXPECT_EQ(sum, 28);
  EXPECT_EQ(cost.reads, 2U);
  EXPECT_EQ(cost.writes, 0U);
}

TEST(Meter, CountsStorageOnTheHeapButNoLocalOfTheMeasuredCode) {
  expect_two_reads_of(*std::make_unique<Counted<int>>(7));
}

TEST(Meter, CountsStaticStorage) {
  static const Counted<int> stored = 7;
  expect_two_reads_of(stored);
}

TEST(Meter, CountsStorageOfAnOuterFunction) {
  const Counted<int> stored = 7;
  expect_two_reads_of(stored);
}

TEST(Meter, CountsStorageBesideTheMeter) {
  const Counted<int> stored = 7;
  Cost cost;
  const Meter meter(cost);
  const int sum = double_a_copy(stored);
  EXPECT_EQ(cost.reads, 1U);
  EXPECT_EQ(sum, 14);
}

}  // namespace
}  // namespace snake
