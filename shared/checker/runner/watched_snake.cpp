#include "checker/runner/watched_snake.hpp"

#include <algorithm>
#include <ctime>
#include <deque>
#include <vector>

#include "checker/runner/isolation.hpp"
#include "core/variant.hpp"

namespace snake::grader {
namespace {

// Notes one call of the student's code while it lives.
class Calling {
 public:
  Calling(Call call, CallTimes* times)
      : call_(call), times_(times), start_(times == nullptr ? 0 : std::clock()) {
    enter(call);
  }
  ~Calling() {
    if (times_ != nullptr) {
      (*times_)[static_cast<std::size_t>(call_)] +=
          static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
    }
  }
  Calling(const Calling&) = delete;
  Calling& operator=(const Calling&) = delete;

 private:
  Call call_;
  CallTimes* times_;
  std::clock_t start_;
};

// It keeps the right body and tiles itself, to answer in the place of a faulty function. A faulty
// change is worked around by building the student's snake anew, as it should be after that change.
class WatchedSnake final : public Snake {
 public:
  WatchedSnake(const Arena& arena, std::span<const Cell> body, Workarounds workarounds,
               CallTimes* times)
      : Snake(arena),
        workarounds_(workarounds),
        times_(times),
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
    const Calling calling(Call::at, times_);
    return own_->at(cell);
  }

  Cell tail() const override {
    if (workarounds_.has(Workaround::tail)) {
      return body_.back();
    }
    const Calling calling(Call::tail, times_);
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
    const Calling calling(Call::move_to, times_);
    own_->move_to(target);
  }

  void grow_to(Cell target) override {
    add_head(target);
    if (workarounds_.has(Workaround::grow_to)) {
      rebuild();
      return;
    }
    const Calling calling(Call::grow_to, times_);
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
    const Calling calling(Call::segments, times_);
    std::vector<Cell> cells = own_->segments();
    if (workarounds_.has(Workaround::reversed_segments)) {
      std::reverse(cells.begin(), cells.end());
    }
    return cells;
  }

  // The student's choice rests on their at() and their food.
  void choose_food(std::span<Cell> out, Rng& rng) const override {
    if (has_any({Workaround::choose_food, Workaround::at, Workaround::put_food})) {
      Snake::choose_food(out, rng);
      return;
    }
    const Calling calling(Call::choose_food, times_);
    own_->choose_food(out, rng);
  }

  // The student's check() may well notice the very fault that is being set aside.
  std::string check() const override {
    if (has_any({Workaround::check, Workaround::at, Workaround::segments, Workaround::tail})) {
      return "";
    }
    const Calling calling(Call::check, times_);
    return own_->check();
  }

 private:
  bool has_any(Workarounds wanted) const { return !(workarounds_ & wanted).empty(); }

  void add_head(Cell cell) {
    body_.push_front(cell);
    tiles_[cell] = Tile::body;
    std::erase(food_, cell);
  }

  void put_own_food(Cell cell) {
    if (!workarounds_.has(Workaround::put_food)) {
      const Calling calling(Call::put_food, times_);
      own_->put_food(cell);
    }
  }

  void build(std::span<const Cell> body) {
    const Calling calling(Call::constructor, times_);
    own_ = make_own_snake(arena(), body, workarounds_).release();
  }

  void destroy() {
    if (!workarounds_.has(Workaround::destructor)) {
      const Calling calling(Call::destructor, times_);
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
  CallTimes* times_;
  std::deque<Cell> body_;
  Grid<Tile> tiles_;
  std::vector<Cell> food_;
  Snake* own_ = nullptr;  // not a unique_ptr, since a faulty destructor is never run
};

}  // namespace

std::unique_ptr<Snake> make_own_snake(const Arena& arena, std::span<const Cell> body,
                                      Workarounds workarounds) {
  if (!workarounds.has(Workaround::constructor)) {
    return variants().front().make(arena, body);
  }
  std::unique_ptr<Snake> snake = variants().front().make(arena, body.last(1));
  for (std::size_t i = body.size() - 1; i > 0; --i) {
    snake->grow_to(body[i - 1]);
  }
  return snake;
}

conformance::Subject watched_subject(std::uint64_t seed, Workarounds workarounds,
                                     CallTimes* times) {
  const auto make = [workarounds, times](const Arena& arena, std::span<const Cell> body) {
    return std::make_unique<WatchedSnake>(arena, body, workarounds, times);
  };
  return {.make = make,
          .seed = seed,
          .longest = kLongestSnake,
          .destroys_broken_snakes = false,
          .watch = watch};
}

}  // namespace snake::grader
