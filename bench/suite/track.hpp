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

// A game whose snake goes round a track for ever.
class Lap {
 public:
  Lap(const SnakeFactory& make, std::size_t length)
      : track_(Track::with_room_for(length)),
        game_(track_.setup(length), make, food_),
        place_(length) {}

  // Steps once for each element of `times`, such as a benchmark::State.
  // Throws std::runtime_error if the snake died, because the steps after that cost nothing.
  template <typename Range>
  void travel(Range&& times) {
    // Locals stay in registers, which keeps the harness out of a measurement of nanoseconds.
    const Turn* const first = track_.turns().data();
    const Turn* const end = first + track_.turns().size();
    const Turn* turn = first + place_;
    for ([[maybe_unused]] const auto& each : times) {
      game_.step(*turn);
      turn = turn + 1 == end ? first : turn + 1;
    }
    place_ = static_cast<std::size_t>(turn - first);
    require_alive();
  }

  void step() { travel(std::array{0}); }
  const Game& game() const { return game_; }

 private:
  void require_alive() const;

  Track track_;
  PlannedFood food_;
  Game game_;
  std::size_t place_;
};

}  // namespace snake::bench
