#include "conformance/shrink.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace snake::conformance {
namespace {

// The search ends once it has played this many moves, so that a long game cannot make it slow.
constexpr std::int64_t kBudget = 10'000;

using Games = std::vector<GameFile>;

GameFile without_moves(GameFile game, std::int64_t first, std::int64_t count) {
  const MoveList all = std::exchange(game.moves, {});
  std::int64_t index = 0;
  for (const Turn turn : all) {
    if (index < first || index >= first + count) {
      game.moves.append(turn);
    }
    ++index;
  }
  return game;
}

// Starts from a later position, the latest first.
void add_later_starts(const GameFile& game, Games& games) {
  for (std::int64_t kept = 0; kept < game.moves.size(); kept = std::max(kept + 1, kept * 3 / 2)) {
    const std::int64_t skipped = game.moves.size() - kept;
    std::size_t served = 0;
    GameFile later = without_moves(game, 0, skipped);
    later.setup = predict(game, skipped, served).now;
    auto& list = later.food.list;
    list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(served));
    games.push_back(later);
  }
}

void add_fewer_moves(const GameFile& game, Games& games) {
  constexpr std::int64_t kMostPieces = 32;
  const std::int64_t size = game.moves.size();
  for (std::int64_t count = size / 2; count > 0 && size / count <= kMostPieces; count /= 2) {
    for (std::int64_t first = 0; first + count <= size; first += count) {
      games.push_back(without_moves(game, first, count));
    }
  }
}

// Spells out where the snake went, in place of no key or a key that was ignored.
void add_plain_keys(const GameFile& game, Games& games) {
  constexpr std::int64_t kLongest = 30;
  if (game.moves.size() > kLongest || game.food.kind == FoodPlan::Kind::random) {
    return;
  }
  GameFile plain = without_moves(game, 0, game.moves.size());
  for (std::int64_t moves = 1; moves <= game.moves.size(); ++moves) {
    std::size_t served = 0;
    plain.moves.append(predict(game, moves, served).now.heading);
  }
  if (plain.moves != game.moves) {
    games.push_back(plain);
  }
}

// The game on a part of its board, unless that would cut the snake.
void add_cropped(GameFile game, Cell corner, int width, int height, Games& games) {
  if (width < kMinSide || height < kMinSide) {
    return;
  }
  Setup& setup = game.setup;
  const Arena old = std::exchange(setup.arena, Arena(width, height));
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    const Cell cell = setup.arena.cell(i);
    if (old.is_wall({cell.x + corner.x, cell.y + corner.y})) {
      setup.arena.add_wall(cell);
    }
  }
  const auto shift = [&](Cell& cell) { cell = {cell.x - corner.x, cell.y - corner.y}; };
  const auto outside = [&](Cell cell) { return !setup.arena.contains(cell); };
  std::for_each(setup.body.begin(), setup.body.end(), shift);
  std::for_each(setup.food.begin(), setup.food.end(), shift);
  for (ListedFood& food : game.food.list) {
    shift(food.cell);
  }
  std::erase_if(setup.food, outside);
  std::erase_if(game.food.list, [&](const ListedFood& food) { return outside(food.cell); });
  if (std::none_of(setup.body.begin(), setup.body.end(), outside)) {
    games.push_back(game);
  }
}

void add_smaller_boards(const GameFile& game, Games& games) {
  const int width = game.setup.arena.width();
  const int height = game.setup.arena.height();
  for (int cut = std::max(width, height) / 2; cut > 0; cut /= 2) {
    add_cropped(game, {0, 0}, width - cut, height, games);
    add_cropped(game, {0, 0}, width, height - cut, games);
    add_cropped(game, {cut, 0}, width - cut, height, games);
    add_cropped(game, {0, cut}, width, height - cut, games);
  }
}

// Takes away one thing that the failure may not need.
void add_plainer_starts(const GameFile& game, Games& games) {
  const auto variation = [&]() -> GameFile& { return games.emplace_back(game); };
  const Setup& setup = game.setup;
  for (std::size_t cut = setup.body.size() / 2; cut > 0; cut /= 2) {
    variation().setup.body.resize(setup.body.size() - cut);
  }
  if (setup.arena.open_count() < setup.arena.cell_count()) {
    variation().setup.arena = Arena(setup.arena.width(), setup.arena.height());
  }
  if (!game.food.list.empty()) {
    variation().food.list.pop_back();
  }
  for (const Cell cell : setup.food) {
    std::erase(variation().setup.food, cell);
  }
  if (setup.pending_growth > 0) {
    variation().setup.pending_growth /= 2;
  }
  if (setup.rules.foods > 1) {
    --variation().setup.rules.foods;
  }
  if (setup.rules.wrap) {
    variation().setup.rules.wrap = false;
  }
}

// Cropping or taking away the wrap can part two segments that met across an edge.
bool is_joined(const Setup& setup) {
  const auto apart = [&](Cell a, Cell b) { return !setup.direction_between(a, b); };
  return std::adjacent_find(setup.body.begin(), setup.body.end(), apart) == setup.body.end();
}

// Each is simpler in one way and no worse in any other, so the search cannot go round in circles.
Games simpler_games(GameFile game) {
  game.expect = {};
  Games games;
  add_later_starts(game, games);
  add_fewer_moves(game, games);
  add_smaller_boards(game, games);
  add_plainer_starts(game, games);
  add_plain_keys(game, games);
  std::erase_if(games, [](const GameFile& simpler) { return !is_joined(simpler.setup); });
  return games;
}

}  // namespace

GameFile shrink_game(GameFile game, const FailsAgain& fails_again) {
  std::int64_t budget = kBudget;
  for (bool again = true; again;) {
    again = false;
    for (const GameFile& simpler : simpler_games(game)) {
      budget -= simpler.moves.size() + 1;
      if (budget < 0) {
        return game;
      }
      if (const std::optional<GameFile> failed = fails_again(simpler)) {
        game = *failed;
        again = true;
        break;
      }
    }
  }
  return game;
}

}  // namespace snake::conformance
