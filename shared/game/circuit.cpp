#include "game/circuit.hpp"

#include <algorithm>
#include <utility>

namespace snake {
namespace {

constexpr unsigned kMirrorX = 1;
constexpr unsigned kMirrorY = 2;
constexpr unsigned kTranspose = 4;
constexpr unsigned kLayouts = 8;

}  // namespace

Circuit::Circuit(const Arena& arena, unsigned layout)
    : width_(arena.width()), height_(arena.height()), layout_(layout) {}

// The basic shape needs an even number of rows:   v < < <
// it zigzags up them and returns down column 0.    v > > ^
//                                                  v ^ < <
//                                                  > > > ^
std::size_t Circuit::position(Cell cell) const {
  int x = (layout_ & kMirrorX) != 0 ? width_ - 1 - cell.x : cell.x;
  int y = (layout_ & kMirrorY) != 0 ? height_ - 1 - cell.y : cell.y;
  int width = width_;
  int height = height_;
  if ((layout_ & kTranspose) != 0) {
    std::swap(x, y);
    std::swap(width, height);
  }
  const int row = height - 1 - y;
  const int along = row % 2 == 0 ? x - 1 : width - 1 - x;
  return static_cast<std::size_t>(x == 0 ? y : height + row * (width - 1) + along);
}

std::size_t Circuit::distance(Cell from, Cell to) const {
  const auto cells = static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
  return (position(to) + cells - position(from)) % cells;
}

std::optional<Circuit> Circuit::fitting(const Arena& arena, std::span<const Cell> body) {
  std::optional<Circuit> best;
  std::size_t shortest = arena.cell_count();  // a body that spans a whole lap is out of order
  for (unsigned layout = 0; layout < kLayouts && arena.open_count() == arena.cell_count();
       ++layout) {
    const int rows = (layout & kTranspose) != 0 ? arena.width() : arena.height();
    const Circuit circuit(arena, layout);
    std::size_t span = rows % 2 == 0 ? 0 : shortest;
    for (std::size_t i = 1; i < body.size() && span < shortest; ++i) {
      span += circuit.distance(body[i], body[i - 1]);
    }
    // A snake of two must not be asked to reverse into its tail.
    const bool reverses = body.size() == 2 && span + 1 == arena.cell_count();
    if (span < shortest && !reverses) {
      shortest = span;
      best = circuit;
    }
  }
  return best;
}

Turn Circuit::choose(const Game& game) const {
  const GameState& state = game.state();
  const std::size_t cells = game.setup().arena.cell_count();

  // A shortcut leaves free cells behind the head, which only the passing tail gives back. That is
  // safe if the tail never has to wait, since the head may always follow it. It pays while the
  // snake is short; later, food falls into the gaps and costs a whole lap.
  const bool tail_never_waits = state.pending_growth == 0 && !game.setup().rules.tail_waits();
  const std::size_t to_tail = state.length == 1 ? cells : distance(state.head, game.snake().tail());
  std::size_t reach = 1;
  if (tail_never_waits && static_cast<std::size_t>(state.length) < cells / 2 &&
      !state.food.empty()) {
    reach = std::max<std::size_t>(to_tail, 3) - 2;
    for (const Cell food : state.food) {
      reach = std::min(reach, distance(state.head, food));
    }
  }
  if (to_tail == 1 && state.pending_growth > 0) {
    return std::nullopt;
  }

  Turn best;
  std::size_t furthest = 0;
  for (const Direction direction : kDirections) {
    const std::optional<Cell> next = game.setup().cell_beside(state.head, direction);
    if (next && game.heading_after(direction) == direction) {
      const std::size_t ahead = distance(state.head, *next);
      if (ahead <= reach && ahead > furthest) {
        furthest = ahead;
        best = direction;
      }
    }
  }
  return best;
}

}  // namespace snake
