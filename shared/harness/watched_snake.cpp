#include "harness/watched_snake.hpp"

#include <algorithm>
#include <deque>
#include <vector>

#include "core/variant.hpp"
#include "harness/watch.hpp"

namespace snake::grader {
namespace {

// It keeps the right body and tiles itself, to answer in the place of a faulty function. A faulty
// change is worked around by building the student's snake anew, as it should be after that change.
class WatchedSnake final : public Snake {
 public:
  WatchedSnake(const Arena& arena, std::span<const Cell> body, Workarounds workarounds)
      : Snake(arena),
        workarounds_(workarounds),
        body_(body.begin(), body.end()),
        tiles_(arena.tiles()) {
    for (const Cell cell : body) {
      tiles_[cell] = Tile::body;
    }
    build(body);
  }

  ~WatchedSnake() override { destroy(); }

  Tile at(Cell cell) const override {
    if (workarounds_.has(Workaround::at) ||
        (workarounds_.has(Workaround::put_food) && tiles_[cell] == Tile::food)) {
      return tiles_[cell];
    }
    const Calling calling = call(Call::at);
    return own_->at(cell);
  }

  Cell tail() const override {
    if (workarounds_.has(Workaround::tail)) {
      return body_.back();
    }
    const Calling calling = call(Call::tail);
    return own_->tail();
  }

  void move_to(Cell target) override {
    tiles_[body_.back()] = Tile::empty;
    body_.pop_back();
    add_head(target);
    if (workarounds_.has(Workaround::move_to)) {
      rebuild();
      return;
    }
    const Calling calling = call(Call::move_to);
    own_->move_to(target);
  }

  void grow_to(Cell target) override {
    add_head(target);
    if (workarounds_.has(Workaround::grow_to)) {
      rebuild();
      return;
    }
    const Calling calling = call(Call::grow_to);
    own_->grow_to(target);
  }

  void put_food(Cell cell) override {
    tiles_[cell] = Tile::food;
    food_.push_back(cell);
    put_own_food(cell);
  }

  std::vector<Cell> segments() const override {
    if (workarounds_.has(Workaround::segments)) {
      return {body_.begin(), body_.end()};
    }
    const Calling calling = call(Call::segments);
    std::vector<Cell> cells = own_->segments();
    if (workarounds_.has(Workaround::reversed_segments)) {
      std::reverse(cells.begin(), cells.end());
    }
    return cells;
  }

  // The student's choice rests on their at() and their food.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    const Calling calling = call(Call::choose_food);
    if (has_any({Workaround::choose_food, Workaround::at, Workaround::put_food})) {
      Snake::choose_food(out, rng);
      return;
    }
    own_->choose_food(out, rng);
  }

  // The student's check() may well notice the very fault that is being set aside.
  std::string check() const override {
    if (has_any({Workaround::check, Workaround::at, Workaround::segments, Workaround::tail})) {
      return "";
    }
    const Calling calling = call(Call::check);
    return own_->check();
  }

 private:
  Calling call(Call function) const { return {function, arena(), body_.size()}; }
  bool has_any(Workarounds wanted) const { return !(workarounds_ & wanted).empty(); }

  void add_head(Cell cell) {
    body_.push_front(cell);
    tiles_[cell] = Tile::body;
    std::erase(food_, cell);
  }

  void put_own_food(Cell cell) {
    if (!workarounds_.has(Workaround::put_food)) {
      const Calling calling = call(Call::put_food);
      own_->put_food(cell);
    }
  }

  void build(std::span<const Cell> body) {
    const Calling calling = call(Call::constructor);
    own_ = make_own_snake(arena(), body, workarounds_);
  }

  void destroy() {
    if (!workarounds_.has(Workaround::destructor)) {
      const Calling calling = call(Call::destructor);
      delete own_;
    }
  }

  void rebuild() {
    destroy();
    build(std::vector<Cell>(body_.begin(), body_.end()));
    for (const Cell cell : food_) {
      put_own_food(cell);
    }
  }

  Workarounds workarounds_;
  std::deque<Cell> body_;
  Grid<Tile> tiles_;
  std::vector<Cell> food_;
  Snake* own_ = nullptr;  // not a unique_ptr, since a faulty destructor is never run
};

}  // namespace

Snake* make_own_snake(const Arena& arena, std::span<const Cell> body, Workarounds workarounds) {
  const std::size_t given = workarounds.has(Workaround::constructor) ? 1 : body.size();
  Snake* const snake = variants().front().make(arena, body.last(given)).release();
  for (std::size_t i = body.size() - given; i > 0; --i) {
    snake->grow_to(body[i - 1]);
  }
  return snake;
}

conformance::Subject watched_subject(Workarounds workarounds) {
  const auto make = [workarounds](const Arena& arena, std::span<const Cell> body) {
    return std::make_unique<WatchedSnake>(arena, body, workarounds);
  };
  return {.make = make,
          .seed = request().seed,
          .longest = request().length,
          .destroys_broken_snakes = false,
          .watch = watch_game};
}

}  // namespace snake::grader
