// A correct snake that prints in every way that a student might.
#include <algorithm>
#include <cstdio>
#include <iostream>

#include "core/variant.hpp"

namespace snake {
namespace {

class PrintingSnake final : public Snake {
 public:
  PrintingSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {
    std::ios::sync_with_stdio(false);
  }
  ~PrintingSnake() override { std::cout << "goodbye\n"; }

  Tile at(Cell cell) const override {
    return std::find(body_.begin(), body_.end(), cell) != body_.end() ? Tile::body : map_[cell];
  }
  Cell tail() const override { return body_.back(); }
  void move_to(Cell target) override {
    std::cout << "cout " << target << "\x1b[2J\n";
    std::cerr << "cerr " << target << '\n';
    std::printf("printf %d\n", target.x);
    body_.pop_back();
    grow_to(target);
  }
  void grow_to(Cell target) override {
    body_.insert(body_.begin(), target);
    map_[target] = Tile::empty;
  }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return body_; }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(PrintingSnake);

}  // namespace
}  // namespace snake
