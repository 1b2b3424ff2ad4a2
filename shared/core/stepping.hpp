// The game's inner loop. A variant does not use it: SNAKE_REGISTER compiles it with the variant's
// class, so that its calls need not be virtual. Its namespace keeps these names out of your way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/meter.hpp"
#include "core/snake.hpp"

namespace snake::stepping {

// Opposite directions differ in the lowest bit.
enum class Direction : std::uint8_t { up, down, left, right };

constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 1U);
}

// The adjacent cell, which may be off the board.
inline Cell neighbour(Cell cell, Direction direction) {
  static constexpr std::array<Cell, 4> kSteps{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};
  const Cell step = kSteps[static_cast<std::size_t>(direction)];
  return {cell.x + step.x, cell.y + step.y};
}

// A run of plain moves. In a plain move the head goes on, or to one side, into an empty cell, and
// the tail follows. Game has the rules for all that is not plain.
struct Run {
  std::span<const Direction> turns;  // those that are still to be made
  Cell head;
  Direction heading;
  Tile obstacle = Tile::empty;  // what at() said, if that ended the run
};

// Makes moves until the turns are used up, or the next move would not be plain.
// kMetered tells the Meter where each move begins.
template <typename Class, bool kMetered = false>
void make_plain_moves(Snake& base, Run& run) {
  Class& snake = static_cast<Class&>(base);
  const Arena& arena = base.arena();
  const Direction* turn = run.turns.data();
  const Direction* const end = turn + run.turns.size();
  Cell head = run.head;
  Direction heading = run.heading;
  Cell next{};
  Tile tile = Tile::empty;

  const auto next_is_plain = [&] {
    if (turn == end || *turn == opposite(heading)) [[unlikely]] {
      return false;
    }
    next = neighbour(head, *turn);
    if (!arena.contains(next)) [[unlikely]] {
      return false;
    }
    if constexpr (kMetered) {
      Meter::begin_move();
    }
    tile = static_cast<const Class&>(snake).at(next);
    return tile == Tile::empty;
  };
  // Every round of this loop moves, so the compiler may keep the variant's members in registers.
  if (next_is_plain()) {
    do {
      snake.move_to(next);
      head = next;
      heading = *turn++;
    } while (next_is_plain());
  }
  run = {{turn, end}, head, heading, tile};
}

// make_plain_moves() for one class. The snake must be of that class.
using Runner = void (*)(Snake& snake, Run& run);

// The runner for any snake. Its calls are virtual.
void run_any_snake(Snake& snake, Run& run);

}  // namespace snake::stepping
