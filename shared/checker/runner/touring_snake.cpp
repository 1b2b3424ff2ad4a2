#include "checker/runner/touring_snake.hpp"

#include <algorithm>

#include "checker/runner/watched_snake.hpp"
#include "conformance/games.hpp"

namespace snake::grader {

TouringSnake::TouringSnake(int side, int length, Workarounds workarounds)
    : workarounds_(workarounds),
      setup_(conformance::setup_on_tour(side, side, static_cast<std::size_t>(length))),
      path_(conformance::tour(side, side)),
      head_(setup_.body.size() - 1),
      length_(setup_.body.size()) {}

void TouringSnake::start() {
  snake_ = make_own_snake(setup_.arena, setup_.body, workarounds_).release();
}

bool TouringSnake::has_right_body() const {
  if (workarounds_.has(Workaround::segments)) {
    return has_right_tiles() && snake_->tail() == segment(length_ - 1);
  }
  std::vector<Cell> body = snake_->segments();
  if (workarounds_.has(Workaround::reversed_segments)) {
    std::reverse(body.begin(), body.end());
  }
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i] != segment(i)) {
      return false;
    }
  }
  return body.size() == length_;
}

bool TouringSnake::has_right_tiles() const {
  const auto is_body = [&](std::size_t index) { return snake_->at(segment(index)) == Tile::body; };
  return snake_->at(ahead(1)) == Tile::empty && is_body(0) && is_body(length_ / 2) &&
         is_body(length_ - 1);
}

}  // namespace snake::grader
