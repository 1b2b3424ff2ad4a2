// A variant whose destructor never ends once the file "be-stuck" exists.
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/variant.hpp"

namespace snake {
namespace {

class StuckSnake final : public Snake {
 public:
  StuckSnake(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), map_(arena.tiles()), body_(body.begin(), body.end()) {}

  ~StuckSnake() override {
    std::error_code ignored;
    if (std::filesystem::exists("be-stuck", ignored)) {
      std::ofstream("is-stuck").close();
      while (std::filesystem::exists("be-stuck", ignored)) {
      }
    }
  }

  Tile at(Cell cell) const override {
    return std::find(body_.begin(), body_.end(), cell) != body_.end() ? Tile::body : map_[cell];
  }
  Cell tail() const override { return body_.back(); }
  void move_to(Cell next) override {
    body_.pop_back();
    grow_to(next);
  }
  void grow_to(Cell next) override {
    body_.insert(body_.begin(), next);
    map_[next] = Tile::empty;
  }
  void put_food(Cell cell) override { map_[cell] = Tile::food; }
  std::vector<Cell> segments() const override { return body_; }

 private:
  Grid<Tile> map_;
  std::vector<Cell> body_;
};

SNAKE_REGISTER(StuckSnake);

}  // namespace
}  // namespace snake
