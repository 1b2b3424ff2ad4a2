#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "game/game.hpp"

namespace snake {

// Steers where no circuit fits: takes the shortest path to food if the snake could still follow
// its tail afterwards, and otherwise plays for time.
class Pathfinder {
 public:
  explicit Pathfinder(const Game& game);

  Direction choose();

  // Whether it is following a path to food.
  bool has_path() const { return !path_.empty(); }

 private:
  // The snake as it is, or as it would be after some moves.
  struct Pose {
    std::vector<Cell> body;
    Direction heading;
    std::int64_t pending_growth;
  };

  struct Mark {
    std::uint32_t laid_in = 0;  // the search that free_at belongs to
    std::int64_t free_at = 0;   // the first move on which this body cell may be entered
    std::uint32_t seen_in = 0;
    Direction entered_by = Direction::up;
    bool food = false;
  };

  struct Visit {
    Cell cell;
    std::int64_t move;
  };

  void lay_body(const Pose& pose);
  std::int64_t free_at(Cell cell) const;
  std::optional<Cell> open_cell_beside(const Pose& pose, Visit from, Direction direction) const;
  Pose after(Pose pose, std::span<const Direction> moves) const;
  bool has_won(const Pose& pose) const;

  void find_path(const Pose& pose);
  std::optional<std::int64_t> moves_to_safety(const Pose& pose);
  Direction play_for_time(const Pose& pose);

  const Game& game_;
  Grid<Mark> marks_;
  std::uint32_t search_ = 0;
  std::vector<Visit> queue_;
  std::vector<Direction> path_;  // last move first
  std::size_t rest_ = 0;         // moves to make before searching again
  Rng rng_;
};

}  // namespace snake
