#include "game/food_list.hpp"

#include <gtest/gtest.h>

#include "core/rng.hpp"

namespace snake {
namespace {

TEST(FoodList, ReadsLikeAVectorHoweverRarelyItIsRead) {
  for (const std::size_t gap : {1U, 7U, 1000U}) {
    std::vector<Cell> expected(500);
    for (int i = 0; i < 500; ++i) {
      expected[static_cast<std::size_t>(i)] = {i * 7 % 500, i % 3};
    }
    FoodList list(expected);
    Rng rng(gap);
    while (!expected.empty()) {
      const Cell eaten = expected[rng.below(expected.size())];
      std::erase(expected, eaten);
      list.remove(eaten);
      ASSERT_EQ(list.size(), expected.size());
      ASSERT_EQ(list.empty(), expected.empty());
      if (expected.size() % gap == 0) {
        ASSERT_EQ(list.cells(), expected);
      }
    }
  }
}

}  // namespace
}  // namespace snake
