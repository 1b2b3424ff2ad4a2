#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "game/game.hpp"

namespace snake::conformance {

// The rules of docs/playing.md written a second time, for clarity and at any cost in speed.
// It reads Game's data types and calls none of its code, so a slip in one shows against the other.
struct Model {
  explicit Model(Setup start);

  void step(Turn turn);

  Tile at(Cell cell) const;

  // Where the head would go, or nothing beyond an edge that does not wrap.
  std::optional<Cell> ahead(Direction direction) const;

  // How many foods must appear now. The caller chooses the cells and adds them to now.food.
  std::size_t food_due() const;

  std::size_t empty_cells() const;

  Setup now;  // a game that started from here would go on in the same way
  Status status = Status::running;
  std::int64_t moves = 0;
  std::int64_t eaten = 0;
  std::int64_t score = 0;
  int tick_ms;

 private:
  void look_for_win();
};

}  // namespace snake::conformance
