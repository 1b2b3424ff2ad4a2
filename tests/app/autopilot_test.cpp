#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/app/games.hpp"

namespace snake {
namespace {

GameState fly_to_the_end(const std::string& text) {
  const GameFile file = game_of(text);
  PlannedFood food(file.food);
  food.take_over();
  Game game(file.setup, find_variant("ring", Build::plain).make, food);
  Autopilot pilot(game);
  while (game.running() && !pilot.is_stuck()) {
    game.step(pilot.choose());
  }
  return game.state();
}

void expect_wins(std::string_view rules, int width, int height) {
  for (int seed = 1; seed <= 3; ++seed) {
    const std::string text = fmt::format("{}\nsize: {}x{}\nseed: {}", rules, width, height, seed);
    EXPECT_EQ(fly_to_the_end(text).status, Status::won) << text;
  }
}

TEST(Autopilot, WinsEveryEvenBoardWhenGrowthIsOne) {
  for (const char* rules : {"", "wrap: yes", "foods: 5", "foods: 500", "growth-starts: next",
                            "growth-starts: next\nfoods: 500"}) {
    for (int width = 2; width <= 11; ++width) {
      for (int height = 2; height <= 11; height += 1 + width % 2) {
        expect_wins(rules, width, height);
      }
    }
  }
}

TEST(Autopilot, WinsClassicRingAtEveryEvenHeight) {
  for (int width = 2; width <= 13; ++width) {
    for (int height = 2; height <= 12; height += 2) {
      expect_wins("rules: classic-ring", width, height);
    }
  }
}

TEST(Autopilot, WinsEveryRuleSetOnItsOwnBoard) {
  for (const RuleSet& set : rule_sets()) {
    const std::string text = fmt::format("rules: {}\nseed: 1", set.rules.name);
    EXPECT_EQ(fly_to_the_end(text).status, Status::won) << text;
  }
}

TEST(Autopilot, Fills30x30InAMeanOfAtMost110000Moves) {
  std::int64_t moves = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const GameState end = fly_to_the_end(fmt::format("size: 30x30\nseed: {}", seed));
    EXPECT_EQ(end.length, 900);
    moves += end.moves;
  }
  EXPECT_LE(moves / 20, 110'000);
}

TEST(Autopilot, WinsOddBoardsUnderTheStandardGrowth) {
  for (const char* rules : {"", "wrap: yes", "foods: 5"}) {
    for (int width = 3; width <= 11; width += 2) {
      for (int height = 3; height <= 11; height += 2) {
        expect_wins(rules, width, height);
      }
    }
  }
}

TEST(Autopilot, SurvivesAndNearlyFillsABoardWithWalls) {
  for (int seed = 1; seed <= 5; ++seed) {
    const GameState end = fly_to_the_end(fmt::format(
        "seed: {}\nboard:\n>>@......\n.........\n..#####..\n.........\n.........", seed));
    EXPECT_TRUE(end.status == Status::running || end.status == Status::won) << seed;
    EXPECT_GE(end.length, 35) << seed;
  }
}

TEST(Autopilot, PassesFoodInADeadEndForFoodFurtherOn) {
  const GameState end = fly_to_the_end("food: none\nboard:\n>>@......*\n...#*#....\n...###....");
  EXPECT_EQ(end.status, Status::running);
  EXPECT_EQ(end.food, (std::vector<Cell>{{4, 1}}));
}

TEST(Autopilot, StopsWhenThereIsNothingToEat) {
  for (const char* text : {"food: none", "board:\n>>@..#.\n.....#*"}) {
    const GameState end = fly_to_the_end(text);
    EXPECT_EQ(end.status, Status::running) << text;
    EXPECT_EQ(end.eaten, 0) << text;
  }
}

}  // namespace
}  // namespace snake
