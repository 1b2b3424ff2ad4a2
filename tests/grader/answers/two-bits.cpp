// A model answer to the homework "two-bits": two cells, and the steps between them.
//
//   tail_ = 2,1     steps: right right down     head_ = 4,2
//
// A step is one of four, so a byte holds four steps. They form a ring that doubles when it is full.
// Every step wraps at the edges: in a game without wrap, no step ever reaches one.

#include <array>
#include <cstdint>
#include <utility>

#include "core/variant.hpp"

namespace snake {
namespace {

constexpr std::array<Cell, 4> kSteps{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

// A queue of numbers from 0 to 3.
class StepQueue {
 public:
  std::size_t size() const { return size_; }

  unsigned operator[](std::size_t i) const {
    const std::size_t slot = (first_ + i) % capacity();
    const unsigned byte = bytes_[slot / 4];
    return (byte >> (slot % 4 * 2)) & 3U;
  }

  void push_back(unsigned step) {
    if (size_ == capacity()) {
      StepQueue larger;
      larger.bytes_.resize(2 * bytes_.size());
      for (std::size_t i = 0; i < size_; ++i) {
        larger.push_back((*this)[i]);
      }
      *this = std::move(larger);
    }
    const std::size_t slot = (first_ + size_++) % capacity();
    const std::size_t shift = slot % 4 * 2;
    const unsigned others = bytes_[slot / 4] & ~(3U << shift);
    bytes_[slot / 4] = static_cast<std::uint8_t>(others | (step << shift));
  }

  void pop_front() {
    first_ = (first_ + 1) % capacity();
    --size_;
  }

 private:
  std::size_t capacity() const { return 4 * bytes_.size(); }

  std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(1);
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

class PackedSnake final : public Snake {
 public:
  PackedSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), grid_(arena.tiles()), tail_(body.back()), head_(body.back()) {
    grid_[head_] = Tile::body;
    for (std::size_t i = body.size() - 1; i > 0; --i) {
      grow_to(body[i - 1]);
    }
  }

  Tile at(Cell cell) const override { return grid_[cell]; }

  Cell tail() const override { return tail_; }

  // The step is stored before one is taken, because a snake of one cell has none to take.
  void move_to(Cell target) override {
    grid_[tail_] = Tile::empty;
    grow_to(target);
    tail_ = after(tail_, steps_[0]);
    steps_.pop_front();
  }

  void grow_to(Cell target) override {
    unsigned step = 0;
    while (after(head_, step) != target) {
      ++step;
    }
    steps_.push_back(step);
    head_ = target;
    grid_[target] = Tile::body;
  }

  void put_food(Cell cell) override { grid_[cell] = Tile::food; }

  std::vector<Cell> segments() const override {
    std::vector<Cell> cells{tail_};
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      cells.push_back(after(cells.back(), steps_[i]));
    }
    return {cells.rbegin(), cells.rend()};
  }

 private:
  Cell after(Cell cell, unsigned step) const {
    const int width = grid_.width();
    const int height = grid_.height();
    return {(cell.x + kSteps[step].x + width) % width, (cell.y + kSteps[step].y + height) % height};
  }

  Grid<Tile> grid_;
  StepQueue steps_;
  Cell tail_;
  Cell head_;
};

SNAKE_REGISTER(PackedSnake);

}  // namespace
}  // namespace snake
