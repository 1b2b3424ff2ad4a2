#include <random>

#include "app/scores.hpp"
#include "tests/app/playing.hpp"

namespace snake {
namespace {

using testing::HasSubstr;

TEST_F(Playing, KeepsAScoreOnlyIfThePlayerEarnedIt) {
  const std::string game = "food: 11,10 12,10 13,10 0,0\n";
  start(game);
  type("\t__r");
  EXPECT_EQ(session_->best_score(), 0);
  start(game + "moves: R");
  type("_d_r");
  EXPECT_EQ(session_->best_score(), 0);
  start(game);
  type("d_,d___r");
  start(game);
  EXPECT_EQ(session_->best_score(), 10);
}

TEST_F(Playing, KeepsTheScoreUpToTheMoveWhereTheAutopilotTookOver) {
  start("food: 11,10 12,10 13,10 0,0\n");
  type("d_\t__r");
  EXPECT_EQ(session_->best_score(), 10);
}

TEST_F(Playing, KeepsEachSteeredGameBesideTheRecordingAndSaysWhere) {
  options_.record = "saved.snake";
  write("saved-1.snake", "mine");
  start("food: none");
  type("w__rrs___ms\rd_");  // the second restart leaves a game without moves
  session_->close();
  EXPECT_EQ(read("saved-1.snake"), "mine");
  EXPECT_THAT(read("saved-2.snake"), HasSubstr("moves: U2\n"));
  EXPECT_THAT(read("saved-3.snake"), HasSubstr("moves: D3\n"));
  EXPECT_THAT(read("saved.snake"), HasSubstr("title: Meadow"));
  EXPECT_FALSE(fs::exists("saved-4.snake"));
  testing::internal::CaptureStderr();
  EXPECT_EQ(saver_->finish("snake"), 0);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("in saved.snake, and the ones before it in saved-2.snake, saved-3.snake"));
}

TEST_F(Playing, ComesBackFromItsProgressToTheSameGame) {
  std::mt19937 random(17);
  const auto some_keys = [&] {
    std::string keys;
    while (keys.size() < 30) {
      keys += "wasd____..,,\t"[random() % 13];
    }
    return keys;
  };
  const auto snapshot = [&] {
    GameFile game = session_->timeline().recording();
    for (ListedFood& food : game.food.list) {
      food.move = 0;  // a recording may or may not spell out when a food came
    }
    return fmt::format("{} at {}, score {} {}", format_game_file(game),
                       session_->timeline().position(), state().score, session_->score_counts());
  };
  for (int round = 0; round < 100; ++round) {
    const std::string game = fmt::format("size: 5x5\nwrap: yes\nseed: {}\n{}", round,
                                         round % 2 == 0 ? "" : "food: 3,2 4,4@3\nmoves: R2 D2\n");
    start(game);
    type(some_keys());
    const Session::Progress progress = session_->progress();
    const std::string left = snapshot();
    session_.emplace(load_game(options_), lineup_, session_settings(options_), *saver_);
    session_->resume(progress);
    ASSERT_EQ(snapshot(), left) << round;
    ASSERT_NE(session_->phase(), Phase::running);
  }
}

TEST_F(Playing, KeepsTheRecordingThroughARestartThatIsNotPlayed) {
  options_.record = "saved.snake";
  start("food: none");
  type("w__r");
  session_->close();
  EXPECT_THAT(read("saved.snake"), HasSubstr("moves: U2\n"));
}

TEST_F(Playing, KeepsAResumedRecordingThroughARestartThatOnlyReplays) {
  options_.record = "saved.snake";
  start("food: none\nmoves: R2");
  type("__w_r_");
  session_->close();
  EXPECT_THAT(read("saved.snake"), HasSubstr("moves: R2 U\n"));
}

TEST_F(Playing, LeavesAnOlderRecordingAloneIfNoMoveIsMade) {
  options_.record = "saved.snake";
  const std::string older = read(SNAKE_SOURCE_DIR "/tests/gamefile/recording-format-1.snake");
  write("saved.snake", older);
  start("food: none");
  session_->close();
  EXPECT_EQ(read("saved.snake"), older);
}

TEST_F(Playing, DoesNotCutShortTheRecordingThatItIsReplaying) {
  options_.record = "game.snake";
  start(format_game_file(parse_game_file("seed: 1\nfood: none\nmoves: R5", "")));
  type("__");
  session_->close();
  EXPECT_THAT(read("game.snake"), HasSubstr("moves: R5"));
}

// These are the keys under which the first release kept the scores of its three level files.
TEST_F(Playing, ShowsTheScoresOfTheLevelsThatWereOnceOnlyFiles) {
  fs::create_directories(score_file_path().parent_path());
  write(score_file_path(), R"({"format": 1, "best": {
    "standard 20x20 wrap level 3c17a6c5ce70d233": 110,
    "standard 20x20 level eb1647f97e7ecdbe": 120,
    "standard 20x20 level 73bc19cf4e05a016": 130}})");
  start("seed: 1");
  type("m");
  for (const char* line :
       {"Tunnels          110", "Four rooms       120", "Orchard          130"}) {
    EXPECT_THAT(screen(), HasSubstr(line));
  }
}

TEST_F(Playing, SaysThatAScoreCountsUntilAMoveIsTakenBack) {
  start("board:\n>@*.\n....");
  type("d___");
  EXPECT_EQ(session_->phase(), Phase::over);
  EXPECT_TRUE(session_->score_counts());
  type(",");
  EXPECT_FALSE(session_->score_counts());
}

}  // namespace
}  // namespace snake
