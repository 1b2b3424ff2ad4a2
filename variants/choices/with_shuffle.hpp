// Gives any variant the ring's way to find food: list the empty cells, then shuffle.
#pragma once

#include <utility>

#include "wrapper.hpp"

namespace snake {

template <typename Inner>
class WithShuffle final : public Wrapper<Inner> {
 private:
  using Wrapper<Inner>::inner_;

 public:
  using Wrapper<Inner>::Wrapper;

  // No try is ever wasted, but at() is asked about every cell.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    const Arena& board = inner_.arena();
    std::vector<Cell> empty;
    empty.reserve(board.open_count());
    for (Cell cell{0, 0}; cell.y < board.height(); ++cell.y) {
      for (cell.x = 0; cell.x < board.width(); ++cell.x) {
        if (inner_.at(cell) == Tile::empty) {
          empty.push_back(cell);
        }
      }
    }
    for (std::size_t i = 0; i < out.size(); ++i) {
      std::swap(empty[i], empty[i + rng.below(empty.size() - i)]);
      out[i] = empty[i];
    }
  }
};

}  // namespace snake
