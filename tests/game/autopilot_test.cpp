#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/game/played_game.hpp"

namespace snake {
namespace {

GameState play_to_the_end(const std::string& text) { return PlayedGame(text).to_the_end(); }

void expect_wins(std::string_view rules, int width, int height) {
  for (int seed = 1; seed <= 3; ++seed) {
    const std::string text = fmt::format("{}\nsize: {}x{}\nseed: {}", rules, width, height, seed);
    EXPECT_EQ(play_to_the_end(text).status, Status::won) << text;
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
    EXPECT_EQ(play_to_the_end(text).status, Status::won) << text;
  }
}

TEST(Autopilot, Fills30x30InAMeanOfUnder42000Moves) {
  constexpr int kGames = 100;
  std::int64_t moves = 0;
  for (int seed = 1; seed <= kGames; ++seed) {
    const GameState end = play_to_the_end(fmt::format("size: 30x30\nseed: {}", seed));
    EXPECT_EQ(end.length, 900) << seed;
    moves += end.moves;
  }
  EXPECT_LT(moves / kGames, 42'000);
}

TEST(Autopilot, WinsEveryBoardWithEvenSidesWhenGrowthIsTwoOrThree) {
  for (const char* growth : {"growth: 2\n", "growth: 3\n"}) {
    for (const std::string rules : {"", "wrap: yes", "growth-starts: next", "foods: 500"}) {
      // With food on both sides of the head, a board two cells wide cannot always be won.
      for (int width = rules == "foods: 500" ? 4 : 2; width <= 10; width += 2) {
        for (int height = 2; height <= 10; height += 2) {
          expect_wins(growth + rules, width, height);
        }
      }
    }
  }
}

TEST(Autopilot, TurnsAwayFromFoodThatWouldTrapItAtTheStart) {
  for (const char* food : {"1,2 1,0 0,1", "1,4 0,5"}) {
    const std::string text = fmt::format("size: 2x6\ngrowth: 3\nfood: {}", food);
    EXPECT_EQ(play_to_the_end(text).status, Status::won) << text;
  }
}

// Whether any moves win, found by trying them all on the real game. New food would be a matter of
// luck, so a way that eats the last food is not followed.
bool can_be_won(const GameFile& file, std::vector<Direction>& moves) {
  PlannedFood food(file.food);
  Game game(file.setup, find_variant("ring", Build::plain), food);
  const std::int64_t foods = std::ssize(game.state().food);
  game.play(moves);
  if (!game.running() || game.state().eaten >= foods ||
      moves.size() > file.setup.arena.cell_count()) {
    return game.state().status == Status::won;
  }
  for (const Direction move : kDirections) {
    moves.push_back(move);
    if (game.heading_after(move) == move && can_be_won(file, moves)) {
      return true;
    }
    moves.pop_back();
  }
  return false;
}

TEST(Autopilot, WinsABoardTwoCellsWideOrSaysAtOnceThatItMayNot) {
  int doubted = 0;
  for (const char* rules :
       {"growth: 2", "growth: 3", "growth: 3\ngrowth-starts: next", "growth: 2\nwrap: yes"}) {
    for (int height = 2; height <= 11; ++height) {
      for (int seed = 1; seed <= 60; ++seed) {
        const std::string text = fmt::format("{}\nsize: 2x{}\nfoods: {}\nseed: {}", rules, height,
                                             1 + seed % (2 * height), seed);
        PlayedGame played(text);
        played.pilot.choose();
        if (played.pilot.may_be_shut_in()) {
          ++doubted;
          std::vector<Direction> moves;
          EXPECT_FALSE(height <= 7 && can_be_won(parse_game_file(text, "test.snake"), moves))
              << text;
        } else {
          EXPECT_EQ(played.to_the_end().status, Status::won) << text;
        }
      }
    }
  }
  EXPECT_GT(doubted, 0);
}

TEST(Autopilot, WinsABoardThatIsTooLargeToPlan) {
  EXPECT_EQ(play_to_the_end("size: 66x64\ngrowth: 3\nfoods: 50").status, Status::won);
  EXPECT_EQ(play_to_the_end("size: 200x200\nfoods: 40000").moves, 39'997);
}

TEST(Autopilot, FillsABoardWhoseWallsAreWholeBlocksInsideABorder) {
  for (int seed = 1; seed <= 20; ++seed) {
    const GameState end = play_to_the_end(
        fmt::format("seed: {}\ngrowth: 2\nboard:\n##########\n#>>@.....#\n#........#\n#..##..###\n"
                    "#..##..###\n#........#\n#........#\n##########",
                    seed));
    EXPECT_EQ(end.length, 40) << seed;
  }
}

TEST(Autopilot, WinsAfterTakingOverASnakeThatFitsNoCycle) {
  for (int seed = 1; seed <= 20; ++seed) {
    const GameState end = play_to_the_end(fmt::format(
        "seed: {}\nsize: 10x10\nsnake: 4,4 4,3 3,3 2,3 1,3 1,4 1,5 1,6 2,6 3,6 4,6 5,6 6,6", seed));
    EXPECT_EQ(end.status, Status::won) << seed;
  }
}

// One game for each method: the planner, the circuit with and without growth, and the pathfinder.
const char* const kOnePerMethod[] = {"size: 8x8", "size: 7x7\nfoods: 3",
                                     "size: 7x6\nrules: classic-ring",
                                     "win-length: 15\nboard:\n>>@....\n...#...\n.......\n......."};

TEST(Autopilot, AskingForTheRouteChangesNoMove) {
  for (const std::string text : kOnePerMethod) {
    PlayedGame watched(text);
    PlayedGame unwatched(text);
    while (watched.game.running()) {
      const std::vector<Cell> route = watched.pilot.route();
      watched.game.step(watched.pilot.choose());
      unwatched.game.step(unwatched.pilot.choose());
      ASSERT_FALSE(route.empty()) << text;
      ASSERT_EQ(watched.game.state().head, route.front()) << text;
      ASSERT_EQ(unwatched.game.state().head, route.front()) << text;
    }
    EXPECT_TRUE(watched.pilot.route().empty());
  }
}

TEST(Autopilot, ReachesFoodNoLaterThanItsRouteSays) {
  for (const std::string text : kOnePerMethod) {
    PlayedGame played(text);
    const GameState& state = played.game.state();
    while (played.game.running() && state.eaten < 4) {
      const std::vector<Cell> route = played.pilot.route();
      ASSERT_THAT(state.food, testing::Contains(route.back())) << text;
      const std::int64_t due = state.moves + std::ssize(route);
      for (const std::int64_t eaten = state.eaten; played.game.running() && state.eaten == eaten;) {
        played.game.step(played.pilot.choose());
      }
      EXPECT_LE(state.moves, due) << text;
    }
  }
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
    const GameState end = play_to_the_end(fmt::format(
        "seed: {}\nboard:\n>>@......\n.........\n..#####..\n.........\n.........", seed));
    EXPECT_TRUE(end.status == Status::running || end.status == Status::won) << seed;
    EXPECT_GE(end.length, 35) << seed;
  }
}

TEST(Autopilot, PassesFoodInADeadEndForFoodFurtherOn) {
  const GameState end = play_to_the_end("food: none\nboard:\n>>@......*\n...#*#....\n...###....");
  EXPECT_EQ(end.status, Status::running);
  EXPECT_EQ(end.food, (std::vector<Cell>{{4, 1}}));
}

TEST(Autopilot, SaysWhyItStops) {
  for (const auto& [text, reason] : {
           std::pair{"food: none", "there is no food left"},
           std::pair{"board:\n>>@..#.\n.....#*", "the food at 6,1 is sealed off by walls"},
           std::pair{"board:\n>>@...*\n.....##", "the food at 6,0 is in a dead end"},
           std::pair{"board:\n>>>>>@#..\n........*\n......###",
                     "it finds no safe way to the food at 8,1"},
       }) {
    PlayedGame played(text);
    EXPECT_EQ(played.to_the_end().status, Status::running) << text;
    EXPECT_EQ(played.game.state().eaten, 0) << text;
    EXPECT_EQ(played.pilot.why_stuck(), reason);
  }
}

}  // namespace
}  // namespace snake
