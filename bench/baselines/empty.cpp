// Stores nothing and finds every cell empty, so a step with it is what Game itself costs.
#include "core/variant.hpp"

namespace snake {
namespace {

class EmptySnake final : public Snake {
 public:
  EmptySnake(const Arena& arena, std::span<const Cell> /*body*/) : Snake(arena) {}

  Tile at(Cell /*cell*/) const override { return Tile::empty; }
  Cell tail() const override { return {}; }
  void move_to(Cell /*target*/) override {}
  void grow_to(Cell /*target*/) override {}
  void put_food(Cell /*cell*/) override {}
  std::vector<Cell> segments() const override { return {}; }
};

SNAKE_REGISTER(EmptySnake);

}  // namespace
}  // namespace snake
