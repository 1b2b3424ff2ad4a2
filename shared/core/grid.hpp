#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "core/cell.hpp"

namespace snake {

// A 2D array indexed by Cell, stored row after row in one block.
template <typename T>
class Grid {
  // std::vector<bool> packs its values into bits, and so cannot give a bool&. This type can.
  struct Flag {
    bool value;
    Flag(bool first) : value(first) {}
    operator bool&() { return value; }
    operator const bool&() const { return value; }
  };
  using Stored = std::conditional_t<std::is_same_v<T, bool>, Flag, T>;

 public:
  Grid(int width, int height, T value = {})
      : width_(width),
        height_(height),
        values_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), value) {}

  // Copies a grid of another type, such as plain tiles into tracked ones.
  template <typename Other>
  explicit Grid(const Grid<Other>& other)
      : width_(other.width()),
        height_(other.height()),
        values_(other.values().begin(), other.values().end()) {}

  int width() const { return width_; }
  int height() const { return height_; }
  std::span<const Stored> values() const { return values_; }

  // The cell's position in values().
  std::size_t index(Cell cell) const {
    const int position = cell.y * width_ + cell.x;
    return static_cast<std::size_t>(position);
  }

  T& operator[](Cell cell) { return values_[index(cell)]; }
  const T& operator[](Cell cell) const { return values_[index(cell)]; }

 private:
  int width_;
  int height_;
  std::vector<Stored> values_;
};

}  // namespace snake
