#pragma once

#include <cstddef>
#include <vector>

#include "core/snake.hpp"

namespace snake::grader {

// The student's snake on a path across a board, and where it should be. The path starts at the
// tail, and goes on at its start when it ends.
class Walk {
 public:
  Walk(int width, int height, std::vector<Cell> path, std::size_t length);

  // On a closed path through every cell of a square board.
  Walk(int side, std::size_t length);

  // Only stop() destroys the snake. A fault in the destructor is for the memory stage to find.
  void start();
  void stop();

  Snake& snake() const { return *snake_; }
  std::size_t length() const { return length_; }
  std::size_t free_cells() const { return path_.size() - length_; }
  Cell segment(std::size_t index) const { return path_[(head_ - index) % path_.size()]; }
  Cell ahead(std::size_t cells) const { return path_[(head_ + cells) % path_.size()]; }

  void move();
  void grow();
  Tile at(Cell cell) const;
  Cell choose_food(Rng& rng) const;

  // Work that was skipped would look cheap, so this checks what was measured.
  bool has_right_body() const;

 private:
  Arena arena_;
  std::vector<Cell> path_;
  std::vector<Cell> first_body_;
  std::size_t head_;
  std::size_t length_;
  Snake* snake_ = nullptr;
};

}  // namespace snake::grader
