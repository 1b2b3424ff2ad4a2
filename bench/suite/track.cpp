#include "suite/track.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace snake::bench {
namespace {

// Down the first column, then right and left up the rest.
Direction way_out_of(Cell cell, int side) {
  if (cell.x == 0) {
    return cell.y == side - 1 ? Direction::right : Direction::down;
  }
  if (cell.y % 2 == 1) {
    return cell.x == side - 1 ? Direction::up : Direction::right;
  }
  return cell.x == 1 && cell.y > 0 ? Direction::up : Direction::left;
}

}  // namespace

Track::Track(int side) : side_(side) {
  const auto count = static_cast<std::size_t>(side) * static_cast<std::size_t>(side);
  cells_.reserve(count);
  turns_.reserve(count);
  Cell cell{0, side - 1};
  while (cells_.size() < count) {
    const Direction way = way_out_of(cell, side);
    cell = neighbour(cell, way);
    turns_.emplace_back(way);
    cells_.push_back(cell);
  }
}

Track Track::with_room_for(std::size_t length) {
  const auto half_side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(length) / 2)));
  return Track(std::max(32, 2 * half_side));
}

std::vector<Cell> Track::body(std::size_t length) const {
  const std::span<const Cell> tail_first(cells_.data(), length);
  return {tail_first.rbegin(), tail_first.rend()};
}

Setup Track::setup(std::size_t length) const {
  return {.rules = rule_sets().front().rules,
          .arena = Arena(side_, side_ + 1),
          .body = body(length),
          .heading = *turns_[length - 1],
          .food = {{0, side_}}};
}

void TrackGame::require_alive() const {
  if (!game_.running()) {
    throw std::runtime_error("the snake died on a clear path");
  }
}

}  // namespace snake::bench
