#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/game.hpp"

namespace snake {

// What the autopilot knows about each cell: whether it holds food, and when the body will leave it.
//
// Each cell stores the time at which the head last entered it. The body is the cells with the
// newest times, so a move writes one cell, however long the snake is.
class BoardMap {
 public:
  struct Pose {
    Cell head{};
    Direction heading = Direction::right;
    std::int64_t length = 0;
    std::int64_t pending_growth = 0;
    std::int64_t time = 0;
  };

  explicit BoardMap(const Game& game);

  // Catches up with the game. O(1) if the game is at most one move ahead, apart from new food.
  void update();

  const Setup& setup() const { return game_->setup(); }
  const Pose& pose() const { return pose_; }
  std::size_t food_count() const { return food_count_; }

  // These take a cell or its number in the arena.
  bool has_food(std::size_t cell) const { return food_.values()[cell] == Tile::food; }
  bool has_food(Cell cell) const { return has_food(food_.index(cell)); }
  bool is_tail(std::size_t cell) const { return place(cell) == 1; }
  bool is_tail(Cell cell) const { return is_tail(food_.index(cell)); }

  // The first move on which the head may enter the cell, if the snake eats nothing before then.
  // The next move is 1. A cell without the body gives 0.
  std::int64_t wait(std::size_t cell) const {
    return place(cell) > 0 ? place(cell) + pose_.pending_growth : 0;
  }
  std::int64_t wait(Cell cell) const { return wait(food_.index(cell)); }

  // The segment behind this one, which must not be the tail.
  Cell behind(Cell cell) const { return behind_[cell]; }

  // A snake cannot reverse, unless it is one cell long.
  bool may_head(Direction direction) const {
    return pose_.length == 1 || direction != opposite(pose_.heading);
  }

  // These change the waits and the pose, to see what would happen, until undo() is called. The
  // path is cell numbers, last move first, and only the last move may end on food. It must last
  // until undo().
  void try_path(std::span<const std::uint32_t> path, Direction last_move);
  void try_growth(std::int64_t cells) { pose_.pending_growth += cells; }
  void undo();

 private:
  // In the body, counted from the tail, which is 1. Other cells give 0 or less.
  std::int64_t place(std::size_t cell) const {
    return entered_at_[cell] - (pose_.time - pose_.length);
  }
  void read_body();

  const Game* game_;
  std::vector<std::int64_t> entered_at_;
  Grid<Cell> behind_;
  Grid<Tile> food_;
  std::size_t food_count_ = 0;
  std::int64_t moves_ = 0;  // of the game, at the last update
  Pose pose_;
  Pose real_pose_;
  std::span<const std::uint32_t> tried_;   // the path given to try_path()
  std::vector<std::int64_t> overwritten_;  // its cells' real times
};

}  // namespace snake
