#pragma once

#include <cstdint>
#include <vector>

#include "game/food.hpp"

namespace snake {

// Decides each move's food once, and gives the same food to whoever makes that move afterwards:
// the other lanes of a race, or the same lane after stepping back. Each of them still runs its own
// choose_food(), and that cost is counted.
class FoodLog final : public FoodSource {
 public:
  explicit FoodLog(const FoodPlan& plan) : plan_(plan), source_(plan) {}

  void supply(const FoodOrder& order, std::vector<Cell>& batch) override;

  // The player or the autopilot steers after this move, so the food that came later is forgotten.
  void take_over_after(std::int64_t move);

  // Keeps the log small in a game that will be neither rewound nor recorded.
  void forget() { entries_.clear(); }

  // A list that makes the same food appear at the same moves.
  FoodPlan recording() const;

 private:
  struct Entry {
    Cell cell;
    std::int64_t move;
    std::size_t list_used;  // how much of the plan's list was used after this move
  };

  const FoodPlan& plan_;
  PlannedFood source_;
  std::vector<Entry> entries_;
  std::int64_t decided_through_ = -1;
  std::int64_t first_shortage_ = INT64_MAX;  // the first move that got less food than it asked for
};

}  // namespace snake
