#include "harness/walk.hpp"

#include <algorithm>
#include <utility>

#include "conformance/games.hpp"
#include "harness/watch.hpp"
#include "harness/watched_snake.hpp"

namespace snake::grader {

Walk::Walk(int width, int height, std::vector<Cell> path, std::size_t length)
    : arena_(width, height),
      path_(std::move(path)),
      first_body_(path_.rend() - static_cast<std::ptrdiff_t>(length), path_.rend()),
      head_(length - 1),
      length_(length) {}

Walk::Walk(int side, std::size_t length)
    : Walk(side, side, conformance::tour(side, side), length) {}

void Walk::start() {
  const Calling calling(Call::constructor, arena_, length_);
  snake_ = make_own_snake(arena_, first_body_, request().workarounds);
}

void Walk::stop() {
  const Calling calling(Call::destructor, arena_, length_);
  delete std::exchange(snake_, nullptr);
}

void Walk::move() {
  const Calling calling(Call::move_to, arena_, length_);
  snake_->move_to(path_[++head_ % path_.size()]);
}

void Walk::grow() {
  const Calling calling(Call::grow_to, arena_, ++length_);
  snake_->grow_to(path_[++head_ % path_.size()]);
}

Tile Walk::at(Cell cell) const {
  const Calling calling(Call::at, arena_, length_);
  return snake_->at(cell);
}

Cell Walk::choose_food(Rng& rng) const {
  const Calling calling(Call::choose_food, arena_, length_);
  Cell chosen{-1, -1};
  snake_->choose_food({&chosen, 1}, rng);
  return chosen;
}

bool Walk::has_right_body() const {
  const Calling calling(Call::segments, arena_, length_);
  if (request().workarounds.has(Workaround::segments)) {
    const auto is_body = [&](std::size_t index) { return at(segment(index)) == Tile::body; };
    return at(ahead(1)) == Tile::empty && is_body(0) && is_body(length_ / 2) &&
           is_body(length_ - 1) && snake_->tail() == segment(length_ - 1);
  }
  std::vector<Cell> body = snake_->segments();
  if (request().workarounds.has(Workaround::reversed_segments)) {
    std::reverse(body.begin(), body.end());
  }
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i] != segment(i)) {
      return false;
    }
  }
  return body.size() == length_;
}

}  // namespace snake::grader
