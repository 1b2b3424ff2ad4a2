#include "game/food_list.hpp"

#include <algorithm>

namespace snake {

void FoodList::erase_eaten() const {
  const auto comes_first = [](Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; };
  std::sort(eaten_.begin(), eaten_.end(), comes_first);
  std::erase_if(cells_, [&](Cell cell) {
    return std::binary_search(eaten_.begin(), eaten_.end(), cell, comes_first);
  });
  eaten_.clear();
}

}  // namespace snake
