#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "game/game.hpp"

namespace snake::bench {

// A closed path through every cell of a square, so a snake that follows it never dies.
//
//   v < < <
//   v > > ^
//   v ^ < <
//   > > > ^
class Track {
 public:
  // The side must be even.
  explicit Track(int side);

  // The smallest track, of at least 32 by 32, that a snake of this length fills at most half of.
  static Track with_room_for(std::size_t length);

  int side() const { return side_; }
  const std::vector<Cell>& cells() const { return cells_; }

  // A snake on the first cells of the path, head first. It enters cells()[length] next.
  std::vector<Cell> body(std::size_t length) const;

  // turns()[i] leads into cells()[i].
  const std::vector<Turn>& turns() const { return turns_; }

  // A game with that snake. Its food lies in an extra row, off the path, and is never eaten.
  Setup setup(std::size_t length) const;

 private:
  int side_;
  std::vector<Cell> cells_;
  std::vector<Turn> turns_;
};

// Calls `visit` once for each element of `times`, with the items from index `place` on, and after
// the last item goes on at index `restart`. Returns the index to go on from.
template <typename Item, typename Range, typename Visit>
std::size_t visit_in_turn(const std::vector<Item>& items, std::size_t place, std::size_t restart,
                          Range&& times, Visit visit) {
  // Locals stay in registers, so this loop adds little to a time of a few nanoseconds.
  const Item* const first = items.data();
  const Item* const end = first + items.size();
  const Item* item = first + place;
  for ([[maybe_unused]] const auto& each : times) {
    visit(*item);
    item = item + 1 == end ? first + restart : item + 1;
  }
  return static_cast<std::size_t>(item - first);
}

// A game whose snake goes round a track for ever.
class TrackGame {
 public:
  TrackGame(const SnakeFactory& make, std::size_t length)
      : track_(Track::with_room_for(length)),
        game_(track_.setup(length), make, food_),
        place_(length) {}

  // Steps once for each element of `times`, such as a benchmark::State.
  // Throws std::runtime_error if the snake died, because the steps after that cost nothing.
  template <typename Range>
  void repeat(Range&& times) {
    place_ = visit_in_turn(track_.turns(), place_, 0, times, [&](Turn turn) { game_.step(turn); });
    require_alive();
  }

  void step() { repeat(std::array{0}); }
  const Game& game() const { return game_; }

 private:
  void require_alive() const;

  Track track_;
  PlannedFood food_;
  Game game_;
  std::size_t place_;
};

}  // namespace snake::bench
