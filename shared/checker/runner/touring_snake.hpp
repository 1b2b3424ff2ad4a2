#pragma once

#include <cstddef>
#include <vector>

#include "checker/protocol.hpp"
#include "core/snake.hpp"
#include "game/setup.hpp"

namespace snake::grader {

// The student's snake on a closed path through a square board, and where it should be.
class TouringSnake {
 public:
  TouringSnake(int side, int length, Workarounds workarounds);

  // Builds the snake. It is never destroyed: a fault there is for the memory stage to find.
  void start();

  const Snake& snake() const { return *snake_; }
  Cell ahead(std::size_t cells) const { return path_[(head_ + cells) % path_.size()]; }

  void move() { snake_->move_to(path_[++head_ % path_.size()]); }
  void grow() {
    snake_->grow_to(path_[++head_ % path_.size()]);
    ++length_;
  }

  // Work that was skipped would look cheap, so these check what was measured.
  bool has_right_body() const;
  bool has_right_tiles() const;

 private:
  Cell segment(std::size_t index) const { return path_[(head_ - index) % path_.size()]; }

  Workarounds workarounds_;
  Setup setup_;
  std::vector<Cell> path_;
  std::size_t head_;
  std::size_t length_;
  Snake* snake_ = nullptr;
};

}  // namespace snake::grader
