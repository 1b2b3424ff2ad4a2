#include "replay/food_log.hpp"

#include <algorithm>
#include <iterator>

namespace snake {

void FoodLog::supply(const FoodOrder& order, std::vector<Cell>& batch) {
  if (order.move > decided_through_) {
    source_.supply(order, batch);
    decided_through_ = order.move;
    if (batch.size() < order.count) {
      first_shortage_ = std::min(first_shortage_, order.move);
    }
    for (const Cell cell : batch) {
      entries_.push_back({cell, order.move, source_.used()});
    }
    return;
  }
  const auto first = std::partition_point(entries_.begin(), entries_.end(),
                                          [&](const Entry& e) { return e.move < order.move; });
  const auto last =
      std::find_if(first, entries_.end(), [&](const Entry& e) { return e.move > order.move; });
  if (first != last) {
    choose_food_and_discard(order, static_cast<std::size_t>(last - first));
    std::transform(first, last, std::back_inserter(batch), [](const Entry& e) { return e.cell; });
  }
}

void FoodLog::take_over_after(std::int64_t move) {
  source_.take_over();
  if (move < decided_through_) {
    decided_through_ = move;
    while (!entries_.empty() && entries_.back().move > move) {
      entries_.pop_back();
    }
    source_.rewind(entries_.empty() ? 0 : entries_.back().list_used);
  }
}

FoodPlan FoodLog::recording() const {
  if (entries_.empty()) {
    return plan_;
  }
  FoodPlan plan{.kind = FoodPlan::Kind::listed};
  for (const Entry& entry : entries_) {
    // After a list ran short, a replay would place the later food too early unless it is held back.
    plan.list.push_back({entry.cell, entry.move > first_shortage_ ? entry.move : 0});
  }
  return plan;
}

}  // namespace snake
