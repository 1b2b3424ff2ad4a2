// Scores and recordings survive whatever happens to the real programs.
#include <csignal>

#include "support/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/terminal/pty.hpp"

namespace snake {
namespace {

using testing::HasSubstr;

constexpr const char* kScores = "snake-suite/scores.json";
constexpr const char* kLock = "snake-suite/scores.json.lock";

class Keeping : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    fs::create_directory("snake-suite");
    write("one.snake", "board:\n@*.\n...\nfood: none\n");
    write("two.snake", "board:\n@**.\n....\nfood: none\n");
  }

  // Plays one.snake for 10 points and quits. Returns what the program printed.
  static std::string score_ten(const std::string& prefix = "") {
    Pty game(prefix + "exec snake-ring one.snake --tick 5");
    game.wait_for(kReady);
    game.press("d", "Game over.");
    EXPECT_EQ(game.quit(), 0);
    return game.display().printed();
  }

  static int best_of(const std::string& arguments) {
    Pty game("exec snake-doubly " + arguments, 100, 40);
    game.wait_for(kReady);
    const std::string screen = game.screen();
    return std::stoi(screen.substr(screen.find("Best ") + 5));
  }

  // A game of two moves that is then left paused.
  static void begin(Pty& game) {
    game.wait_for(kReady);
    game.press("..", "Paused at move 2.");
  }
};

TEST_F(Keeping, ABestScoreOutlivesTheProgramAndBelongsToItsBoard) {
  EXPECT_EQ(score_ten(), "");
  EXPECT_EQ(best_of("one.snake"), 10);
  EXPECT_EQ(best_of("one.snake --wrap"), 0);
  EXPECT_EQ(best_of("one.snake --rules classic-array"), 0);
  EXPECT_EQ(best_of("--size 3x2"), 0);
}

TEST_F(Keeping, ScoresGoUnderHomeByDefault) {
  score_ten("unset XDG_DATA_HOME; ");
#ifdef __APPLE__
  const fs::path usual = "Library/Application Support";
#else
  const fs::path usual = ".local/share";
#endif
  EXPECT_THAT(read(usual / kScores), HasSubstr("\"format\": 1"));
}

// Never change the fixture or these keys: players have files like it.
TEST_F(Keeping, AScoreFileOfFormat1StillOpens) {
  fs::copy(SNAKE_SOURCE_DIR "/tests/terminal/scores-format-1.json", kScores);
  EXPECT_EQ(score_ten(), "");
  EXPECT_EQ(best_of(""), 420);
  EXPECT_EQ(best_of("--wrap"), 730);
  EXPECT_EQ(best_of("--size 12x8"), 90);
  EXPECT_EQ(best_of("--classic"), 1250);
  EXPECT_EQ(best_of("--rules classic-ring"), 310);
  EXPECT_EQ(best_of("two.snake"), 20);
}

TEST_F(Keeping, ALowerScoreLeavesTheBestAlone) {
  for (const char* keys : {"d", "."}) {
    Pty game("exec snake-ring two.snake --tick 5");
    game.wait_for(kReady);
    game.press(keys, *keys == 'd' ? "Game over." : "Score 10");
    EXPECT_EQ(game.quit(), 0);
  }
  EXPECT_EQ(best_of("two.snake"), 20);
}

TEST_F(Keeping, TheAutopilotAndReplaysDoNotCount) {
  write("replay.snake", read("one.snake") + "moves: R3\n");
  for (const std::string arguments : {"replay.snake", "--autopilot --size 4x2"}) {
    Pty game("exec snake-ring --tick 1 " + arguments);
    game.wait_for("r restarts");
    EXPECT_TRUE(game.shows("Score "));
    EXPECT_FALSE(game.shows("Score 0"));
    EXPECT_EQ(game.quit(), 0);
  }
  EXPECT_FALSE(fs::exists(kScores));
}

TEST_F(Keeping, TwoGamesAtOnceLoseNoScore) {
  Pty first("exec snake-ring one.snake");
  Pty second("exec snake-array two.snake");
  begin(first);
  begin(second);
  EXPECT_EQ(first.quit(), 0);
  EXPECT_EQ(second.quit(), 0);
  EXPECT_EQ(best_of("one.snake"), 10);
  EXPECT_EQ(best_of("two.snake"), 20);
}

// The test plays the part of another game that is saving its own score.
TEST_F(Keeping, AGameReadsTheScoresOnlyOnceItHasTheLock) {
  if (!fs::exists("/proc/self/fd")) {
    GTEST_SKIP() << "only Linux shows which files a program has open";
  }
  Pty game("exec snake-ring one.snake");
  begin(game);
  {
    const FileLock lock(kLock);
    game.send("q");
    game.wait_until("the game to ask for the lock", [&] { return game.has_open(kLock); });
    write(kScores, R"({"format": 1, "best": {"standard 20x20": 420}})");
  }
  EXPECT_EQ(game.wait_for_exit(), 0);
  EXPECT_EQ(best_of("one.snake"), 10);
  EXPECT_EQ(best_of(""), 420);
}

TEST_F(Keeping, AGameThatNeverGetsTheLockSaysSoAndWritesNothing) {
  const FileLock lock(kLock);
  EXPECT_THAT(score_ten(), HasSubstr("another program keeps it locked"));
  EXPECT_FALSE(fs::exists(kScores));
}

TEST_F(Keeping, EachDamagedScoreFileIsSetAside) {
  int number = 0;
  for (const std::string damage : {R"({"format": 1, "best": {"stan)", "", "\xff\xfe", "[]",
                                   R"({"format": 1, "best": {"standard 20x20": "many"}})"}) {
    write(kScores, damage);
    const std::string aside =
        fmt::format("{}.damaged{}", kScores, ++number == 1 ? "" : fmt::format("-{}", number));
    EXPECT_THAT(score_ten(), HasSubstr(aside + "\n"));
    EXPECT_EQ(read(aside), damage);
    EXPECT_EQ(best_of("one.snake"), 10);
  }
}

TEST_F(Keeping, ANewerScoreFileIsLeftAlone) {
  write(kScores, R"({"format": 2})");
  EXPECT_THAT(score_ten(), HasSubstr("newer version"));
  EXPECT_EQ(read(kScores), R"({"format": 2})");
}

// A limit on the size of files fails a write as a full disk does, and needs no privileges.
TEST_F(Keeping, AFullOrClosedDiskGivesAWarningAndKeepsTheOldScores) {
  const std::string old = R"({"format": 1, "best": {}})";
  write(kScores, old);
  for (const char* prefix : {"ulimit -f 0; ", R"(XDG_DATA_HOME="$PWD/one.snake"; )"}) {
    EXPECT_THAT(score_ten(prefix), HasSubstr("your score of 10 was not saved: cannot write"));
  }
  EXPECT_EQ(read(kScores), old);
  EXPECT_EQ(std::distance(fs::directory_iterator("snake-suite"), {}), 2);  // it and its lock
}

TEST_F(Keeping, ARecordingsPathIsCheckedBeforePlay) {
  for (const std::string path : {"missing/game.snake", "snake-suite", "one.snake/game.snake"}) {
    Pty game("exec snake-ring --record " + path);
    EXPECT_EQ(game.wait_for_exit(), 1);
    EXPECT_THAT(game.bytes(), testing::StartsWith("snake-ring: cannot write " + path));
  }
}

TEST_F(Keeping, AFailureLeavesTheOlderRecordingWhole) {
  const std::string older = read(SNAKE_SOURCE_DIR "/tests/gamefile/recording-format-1.snake");
  write("game.snake", older);
  Pty game("ulimit -f 0; exec snake-ring --record game.snake");
  begin(game);
  EXPECT_EQ(game.quit(), 1);
  EXPECT_THAT(game.display().printed(), HasSubstr("cannot write game.snake"));
  EXPECT_EQ(run("snake-ring --record game.snake"), 2);  // no terminal
  EXPECT_EQ(run("snake-ring missing.snake --headless --record game.snake"), 2);
  EXPECT_EQ(read("game.snake"), older);
}

TEST_F(Keeping, ARecordingWhoseFolderHasGoneIsRescued) {
  fs::create_directory("stick");
  Pty game(R"(export TMPDIR="$PWD"; exec snake-ring --record stick/game.snake)");
  begin(game);
  fs::remove("stick");
  EXPECT_EQ(game.quit(), 1);
  EXPECT_THAT(game.display().printed(), HasSubstr("the game is saved as"));
  EXPECT_EQ(run("snake-array rescued-*.snake --headless"), 0);
  EXPECT_THAT(out_, HasSubstr(R"("moves":2,)"));
}

TEST_F(Keeping, TheGameAndItsScoreAreSavedHoweverItIsStopped) {
  const std::function<void(Pty&)> stops[] = {
      [](Pty& game) { game.send("\x03"); },
      [](Pty& game) { game.signal(SIGTERM); },
      [](Pty& game) { game.signal(SIGHUP); },
      [](Pty& game) { game.hang_up(); },
      [](Pty& game) {
        game.freeze();
        game.send("x");
        game.signal(SIGTERM);
      },
  };
  for (const auto& stop : stops) {
    fs::remove("игра.snake");
    fs::remove(kScores);
    Pty game("exec snake-singly two.snake --record игра.snake");
    begin(game);
    stop(game);
    EXPECT_GT(game.wait_for_exit(), 128);
    EXPECT_EQ(run("snake-ring игра.snake --headless"), 0);
    EXPECT_THAT(out_, HasSubstr(R"("moves":2,"eaten":2,"score":20,)"));
    EXPECT_EQ(best_of("two.snake"), 20);
  }
}

}  // namespace
}  // namespace snake
