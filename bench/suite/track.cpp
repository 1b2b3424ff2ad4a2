#include "suite/track.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace snake::bench {
namespace {

Board part_with_the_path(Board board) { return {board.width, board.height - board.height % 2}; }

// Down the first column, then right and left up the rest.
Direction way_out_of(Cell cell, Board board) {
  if (cell.x == 0) {
    return cell.y == board.height - 1 ? Direction::right : Direction::down;
  }
  if (cell.y % 2 == 1) {
    return cell.x == board.width - 1 ? Direction::up : Direction::right;
  }
  return cell.x == 1 && cell.y > 0 ? Direction::up : Direction::left;
}

}  // namespace

Track::Track(Board board) : board_(board) {
  const Board part = part_with_the_path(board);
  cells_.reserve(part.cells());
  turns_.reserve(part.cells());
  Cell cell{0, part.height - 1};
  while (cells_.size() < part.cells()) {
    const Direction way = way_out_of(cell, part);
    cell = neighbour(cell, way);
    turns_.push_back(way);
    cells_.push_back(cell);
  }
}

Track Track::with_room_for(std::size_t length, std::optional<Board> board) {
  const auto half_side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(length) / 2)));
  const int side = std::max(32, 2 * half_side);
  return Track(board.value_or(Board{side, side}));
}

std::size_t Track::longest_on(Board board) { return part_with_the_path(board).cells() - 1; }

std::vector<Cell> Track::body(std::size_t length) const {
  std::vector<Cell> body(length);
  for (std::size_t i = 0; i < length; ++i) {
    body[length - 1 - i] = i < cells_.size()
                               ? cells_[i]
                               : Cell{static_cast<int>(i - cells_.size()), board_.height - 1};
  }
  return body;
}

Setup Track::setup(std::size_t length) const {
  return {.rules = rule_sets().front().rules,
          .arena = Arena(board_.width, board_.height + 1),
          .body = body(length),
          .heading = turns_[length - 1],
          .food = {{0, board_.height}}};
}

TrackGame::TrackGame(const SnakeFactory& make, stepping::Runner runner, std::size_t length,
                     std::optional<Board> board)
    : track_(Track::with_room_for(length, board)),
      game_(track_.setup(length), make, food_, runner),
      place_(length) {}

void TrackGame::repeat(std::int64_t steps) {
  const std::span<const Direction> lap = track_.turns();
  for (auto left = static_cast<std::size_t>(steps); left > 0;) {
    const std::size_t count = std::min(left, lap.size() - place_);
    game_.play(lap.subspan(place_, count));
    place_ = (place_ + count) % lap.size();
    left -= count;
  }
  if (!game_.running()) {
    throw std::runtime_error("the snake died on a clear path");
  }
}

}  // namespace snake::bench
