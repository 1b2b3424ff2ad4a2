#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "game/board_map.hpp"

namespace snake {

// Steers where no cycle fits. It takes the shortest path to food if the snake could still reach its
// tail afterwards. Otherwise it makes a safe move and tries again.
class Pathfinder {
 public:
  explicit Pathfinder(const Game& game);

  Direction choose();

  // Whether it is following a path to food.
  bool has_path() const { return !path_.empty(); }

  // The cells that it will enter after the move just chosen.
  std::vector<Cell> rest_of_path() const;

 private:
  // A game may search hundreds of millions of cells, so they are known by their numbers in the
  // arena, and their neighbours are worked out once.
  struct Node {
    std::array<std::uint32_t, 4> beside{};  // by Direction; the cell itself if that way is closed
    std::uint32_t seen_in = 0;              // the number of the last search that reached the cell
  };

  struct Visit {
    std::uint32_t cell;
    std::uint32_t move;
    std::uint32_t previous;  // its place in the queue
    Direction entered_by;
  };

  struct Path {
    std::vector<std::uint32_t> cells;  // last move first
    Direction last_move;
  };

  void start_search();
  std::array<std::uint32_t, 4> exits(Visit from) const;
  Direction way_to(std::uint32_t cell);
  bool has_won() const;

  std::vector<Path> paths_to_food();
  bool is_safe(const Path& path);
  void find_path();
  std::optional<std::int64_t> moves_to_safety();
  Direction safest_move();

  BoardMap map_;
  std::vector<Node> nodes_;
  std::uint32_t search_ = 0;
  std::vector<Visit> queue_;  // has room for every cell
  std::uint32_t queued_ = 0;
  std::vector<std::uint32_t> path_;  // last move first
  std::size_t moves_to_next_search_ = 0;
  Rng rng_;
};

}  // namespace snake
