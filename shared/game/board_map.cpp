#include "game/board_map.hpp"

#include <algorithm>
#include <utility>

namespace snake {

BoardMap::BoardMap(const Game& game)
    : game_(&game),
      behind_(game.setup().arena.width(), game.setup().arena.height()),
      food_(game.setup().arena.tiles()) {
  read_body();
  update();
}

void BoardMap::read_body() {
  const Arena& arena = setup().arena;
  entered_at_.assign(arena.cell_count(), 0);
  food_ = arena.tiles();
  food_count_ = 0;
  moves_ = game_->state().moves;
  pose_.time = game_->state().length;

  std::vector<Cell> body = game_->snake().segments();
  std::erase_if(body, [&](Cell cell) { return !arena.contains(cell); });  // a variant may be wrong
  for (std::size_t i = 0; i < body.size(); ++i) {
    entered_at_[arena.index(body[i])] = pose_.time - static_cast<std::int64_t>(i);
    behind_[body[i]] = body[i + 1 < body.size() ? i + 1 : i];
  }
}

void BoardMap::update() {
  const GameState& state = game_->state();
  if (state.moves == moves_ + 1) {
    food_count_ -= has_food(state.head) ? 1U : 0U;
    food_[state.head] = Tile::empty;
    entered_at_[food_.index(state.head)] = ++pose_.time;
    behind_[state.head] = pose_.head;
    ++moves_;
  } else if (state.moves != moves_) {
    read_body();
  }
  real_pose_ = pose_ = {state.head, state.heading, state.length, state.pending_growth, pose_.time};

  // New food comes only when all the old food is gone.
  if (food_count_ == 0) {
    for (const Cell food : state.food) {
      food_[food] = Tile::food;
    }
    food_count_ = state.food.size();
  }
}

void BoardMap::try_path(std::span<const std::uint32_t> path, Direction last_move) {
  const Rules& rules = setup().rules;
  const auto moves = static_cast<std::int64_t>(path.size());
  const std::int64_t meal = has_food(path.front()) ? rules.growth : 0;
  const bool grows_at_once = meal > 0 && rules.growth_starts == GrowthStarts::now;
  const std::int64_t grown = std::min(moves, pose_.pending_growth + (grows_at_once ? 1 : 0));
  pose_ = {setup().arena.cell(path.front()), last_move, pose_.length + grown,
           pose_.pending_growth + meal - grown, pose_.time + moves};

  tried_ = path;
  overwritten_.resize(path.size());
  std::int64_t time = pose_.time;
  for (std::size_t i = 0; i < path.size(); ++i) {
    overwritten_[i] = std::exchange(entered_at_[path[i]], time--);
  }
}

void BoardMap::undo() {
  for (std::size_t i = 0; i < tried_.size(); ++i) {
    entered_at_[tried_[i]] = overwritten_[i];
  }
  tried_ = {};
  pose_ = real_pose_;
}

}  // namespace snake
