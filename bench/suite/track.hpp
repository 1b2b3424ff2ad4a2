#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/variant.hpp"
#include "game/game.hpp"
#include "suite/scope.hpp"

namespace snake::bench {

// A closed path through every cell of a board, so a snake that follows it never dies. If the number
// of rows is odd, it leaves out the last.
//
//   v < < <
//   v > > ^
//   v ^ < <
//   > > > ^
class Track {
 public:
  explicit Track(Board board);

  // On the given board, or else on the smallest square, of at least 32 by 32, that a snake of this
  // length fills at most half of.
  static Track with_room_for(std::size_t length, std::optional<Board> board = {});

  // The longest snake that has an empty cell ahead of it.
  static std::size_t longest_on(Board board);

  Arena arena() const { return {board_.width, board_.height}; }
  const std::vector<Cell>& cells() const { return cells_; }

  // A snake on the first cells of the path, head first. It enters cells()[length] next.
  // One that is longer than the path goes on into the last row.
  std::vector<Cell> body(std::size_t length) const;

  // turns()[i] leads into cells()[i].
  const std::vector<Direction>& turns() const { return turns_; }

  // A game with that snake. Its food lies in an extra row, off the path, and is never eaten.
  Setup setup(std::size_t length) const;

 private:
  Board board_;
  std::vector<Cell> cells_;
  std::vector<Direction> turns_;
};

// Calls `visit` `times` times, with the items from index `place` on, and after the last item goes
// on at index `restart`. Returns the index to go on from.
template <typename Item, typename Visit>
std::size_t visit_in_turn(const std::vector<Item>& items, std::size_t place, std::size_t restart,
                          std::int64_t times, Visit visit) {
  // Locals stay in registers, so this loop adds little to a time of a few nanoseconds.
  const Item* const first = items.data();
  const Item* const end = first + items.size();
  const Item* item = first + place;
  for (; times > 0; --times) {
    visit(*item);
    item = item + 1 == end ? first + restart : item + 1;
  }
  return static_cast<std::size_t>(item - first);
}

// A game whose snake goes round a track for ever.
class TrackGame {
 public:
  TrackGame(const Variant& variant, std::size_t length, std::optional<Board> board = {})
      : TrackGame(variant.make, variant.runner, length, board) {}
  TrackGame(const SnakeFactory& make, stepping::Runner runner, std::size_t length,
            std::optional<Board> board);

  // Throws std::runtime_error if the snake died, because the steps after that cost nothing.
  void repeat(std::int64_t steps);

  const Game& game() const { return game_; }

 private:
  Track track_;
  PlannedFood food_;
  Game game_;
  std::size_t place_;
};

}  // namespace snake::bench
