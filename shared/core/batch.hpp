#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/arena.hpp"

namespace snake {

// Fills a span with distinct cells. A short batch is searched and allocates nothing; a long one
// keeps a bit for each board cell, because searching it would take quadratic time.
class Batch {
 public:
  Batch(std::span<Cell> out, const Arena& arena)
      : out_(out), arena_(arena), taken_(out.size() > kLongestSearch ? arena.cell_count() : 0) {}

  std::size_t size() const { return size_; }
  bool full() const { return size_ == out_.size(); }

  bool has(Cell cell) const {
    if (taken_.empty()) {
      const std::span<Cell> added = out_.first(size_);
      return std::find(added.begin(), added.end(), cell) != added.end();
    }
    return taken_[arena_.index(cell)];
  }

  void add(Cell cell) {
    out_[size_++] = cell;
    if (!taken_.empty()) {
      taken_[arena_.index(cell)] = true;
    }
  }

 private:
  static constexpr std::size_t kLongestSearch = 64;

  std::span<Cell> out_;
  const Arena& arena_;
  std::vector<bool> taken_;
  std::size_t size_ = 0;
};

}  // namespace snake
