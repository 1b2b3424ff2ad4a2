#pragma once

#include "core/variant.hpp"

namespace snake {

// A snake that passes each call on to a variant inside it. A class that derives from it overrides
// the functions of one choice, and so changes nothing else.
//
// choose_food() is not passed on. Unless it is overridden, food is found by retrying.
template <typename Inner>
class Wrapper : public Snake {
 protected:
  Inner inner_;

 public:
  Wrapper(const Arena& arena, std::span<const Cell> body) : Snake(arena), inner_(arena, body) {}

  Tile at(Cell cell) const override { return inner_.at(cell); }
  Cell tail() const override { return inner_.tail(); }
  void move_to(Cell target) override { inner_.move_to(target); }
  void grow_to(Cell target) override { inner_.grow_to(target); }
  void put_food(Cell cell) override { inner_.put_food(cell); }
  std::vector<Cell> segments() const override { return inner_.segments(); }
  std::string check() const override { return inner_.check(); }
  Diagram diagram() const override { return inner_.diagram(); }
};

}  // namespace snake
