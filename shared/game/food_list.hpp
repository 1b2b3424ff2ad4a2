#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

#include "core/cell.hpp"

namespace snake {

// The food on the board, oldest first. It reads like a const std::vector<Cell>.
//
// Erasing from a vector is O(n), so eating n foods would take O(n^2). A long list therefore only
// notes what was eaten, and erases it all in one pass when someone next looks at the cells.
class FoodList {
 public:
  using value_type = Cell;
  using const_iterator = std::vector<Cell>::const_iterator;

  FoodList() = default;
  FoodList(std::vector<Cell> cells) : cells_(std::move(cells)) {}
  FoodList(std::initializer_list<Cell> cells) : cells_(cells) {}

  bool empty() const { return cells_.empty(); }
  std::size_t size() const { return cells_.size() - eaten_.size(); }

  const std::vector<Cell>& cells() const {
    if (!eaten_.empty()) {
      erase_eaten();
    }
    return cells_;
  }
  operator const std::vector<Cell>&() const { return cells(); }
  const_iterator begin() const { return cells().begin(); }
  const_iterator end() const { return cells().end(); }
  const Cell* data() const { return cells().data(); }
  const Cell& front() const { return cells().front(); }
  const Cell& back() const { return cells().back(); }
  const Cell& operator[](std::size_t i) const { return cells()[i]; }
  const Cell& at(std::size_t i) const { return cells().at(i); }
  bool operator==(const FoodList& other) const { return cells() == other.cells(); }

  // The cell should be in the list.
  void remove(Cell cell) {
    if (cells_.size() <= kLongestErasedAtOnce) {
      std::erase(cells_, cell);
    } else {
      eaten_.push_back(cell);
      if (eaten_.size() > cells_.size() / 2) {
        erase_eaten();
      }
    }
  }

  // The vector itself, for adding new food.
  std::vector<Cell>& to_fill() {
    cells();
    return cells_;
  }

 private:
  static constexpr std::size_t kLongestErasedAtOnce = 64;

  void erase_eaten() const;

  mutable std::vector<Cell> cells_;
  mutable std::vector<Cell> eaten_;  // still in cells_, and at most half of it
};

}  // namespace snake
