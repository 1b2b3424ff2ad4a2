// The bare ring is a fair baseline only if it plays the same game.
#include "baselines/bare.hpp"

#include <gtest/gtest.h>

#include "core/variant.hpp"
#include "game/game.hpp"

namespace snake {
namespace {

TEST(BareSnake, MovesEatsAndDiesAsTheRingDoes) {
  std::int64_t meals = 0;
  int hits_on_itself = 0;
  for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
    snake::Setup setup = make_setup(rule_sets().front().rules, 6, 4);
    setup.arena.add_wall({0, 0});
    setup.seed = seed;
    PlannedFood food;
    Game game(setup, find_variant("ring", Build::plain).make, food);
    BareSnake bare(setup.arena, setup.body);
    for (Rng rng(seed); game.running();) {
      bare.grid[game.state().food.front()] = Tile::food;
      const Direction direction = game.heading_after(kDirections[rng.below(4)]);
      game.step(direction);
      ASSERT_EQ(bare.step(direction), game.running() || game.state().status == Status::won);
      ASSERT_EQ(bare.ring[bare.head], game.state().head);
      ASSERT_EQ(bare.ring[bare.tail], game.snake().tail());
    }
    meals += game.state().eaten;
    hits_on_itself += game.state().status == Status::hit_self ? 1 : 0;
  }
  EXPECT_GT(meals, 100);
  EXPECT_GT(hits_on_itself, 0);
}

}  // namespace
}  // namespace snake
