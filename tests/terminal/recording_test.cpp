// Where --record may write, and how a program ends when it is asked to.
#include <sys/stat.h>

#include <csignal>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/support/scratch.hpp"
#include "tests/terminal/pty.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Recording : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    write("short.snake", "seed: 1\nmoves: R3\n");
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
  }

  static void make_two_moves(Pty& game) {
    game.wait_for(kReady);
    game.press("..", "Paused at move 2.");
  }

  static void expect_one_game(const std::string& text, const std::string& moves) {
    EXPECT_THAT(text, HasSubstr("moves: " + moves + "\n"));
    EXPECT_EQ(text.find("moves: "), text.rfind("moves: ")) << text;
  }

  void expect_rescue(Pty& game) {
    EXPECT_NE(game.wait_for_exit(), 0);
    EXPECT_THAT(game.display().printed(), HasSubstr("the game is saved as"));
    EXPECT_EQ(shell("cat rescued-*.snake && rm rescued-*.snake"), 0);
    expect_one_game(out_, "R2");
  }
};

TEST_F(Recording, IsAddedToALogThatStandardOutputGoesTo) {
  for (const std::string name : {"/dev/stdout", "-", "/dev/fd/1", "log"}) {
    write("log", "older\n");
    EXPECT_EQ(run("snake-ring short.snake --headless --record " + name + " >>log"), 0) << err_;
    EXPECT_THAT(read("log"), StartsWith("older\n")) << name;
    EXPECT_THAT(read("log"), HasSubstr(R"("moves":3,)"));
    expect_one_game(read("log"), "R3");
  }
  EXPECT_FALSE(fs::exists("-"));
}

TEST_F(Recording, GoesThroughAPipeAndLeavesItAPipe) {
  EXPECT_EQ(shell(R"("$BIN"/snake-ring short.snake --headless --record pipe >/dev/null &
                     cat pipe; wait $!)"),
            0);
  expect_one_game(out_, "R3");
  EXPECT_TRUE(fs::is_fifo("pipe"));
}

TEST_F(Recording, GivesAStreamTheLastGameAloneAfterARestart) {
  for (const std::string name : {"-", "/dev/stdout", "/dev/fd/3 3>>log", "pipe"}) {
    write("log", "");
    const bool is_pipe = name == "pipe";
    Pty game(R"(export TMPDIR="$PWD"; )" + (is_pipe
                                                ? "cat pipe >log & snake-ring --record pipe && wait"
                                                : "exec snake-ring --record " + name));
    make_two_moves(game);
    game.press("r", kReady);
    game.press(".", "Paused at move 1.");
    EXPECT_EQ(game.quit(), 0) << name;
    expect_one_game(read("log") + game.display().printed(), "R");
    EXPECT_THAT(game.display().printed(), HasSubstr("the one before it in"));
    EXPECT_EQ(shell("cat rescued-*.snake && rm rescued-*.snake"), 0);
    expect_one_game(out_, "R2");
  }
}

TEST_F(Recording, DoesNotWaitPastSigtermForAPipeThatNobodyReads) {
  for (const bool quits_first : {false, true}) {
    Pty game(R"(export TMPDIR="$PWD"; exec snake-ring --record pipe)");
    make_two_moves(game);
    if (quits_first) {
      game.send("q");
      game.wait_until("the end of the game", [&] { return !game.display().is_full_screen(); });
    }
    game.signal(SIGTERM);
    expect_rescue(game);
  }
}

TEST_F(Recording, SurvivesASigtermBetweenTheLastKeyAndTheSaving) {
  Pty game(R"(export TMPDIR="$PWD"; exec stuck_game --record pipe)");
  make_two_moves(game);
  write("be-stuck", "");
  game.send("q");
  game.wait_until("the destructor", [] { return fs::exists("is-stuck"); });
  game.signal(SIGTERM);
  fs::remove("be-stuck");
  expect_rescue(game);
}

TEST_F(Recording, AndAPageReplaceOnlyTheirOwnKind) {
  const std::string recording = read(SNAKE_SOURCE_DIR "/tests/gamefile/recording-format-1.snake");
  for (const std::string& theirs :
       {read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp"), std::string("my notes\n"),
        read(SNAKE_SOURCE_DIR "/docs/examples/four-rooms.snake"), std::string("\x89PNG\xff"),
        std::string("<!doctype html>\n<title>My course</title>"), recording + "// look here\n",
        recording + "expect-score: 50\n"}) {
    for (const std::string flags : {"--headless --record", "--html"}) {
      write("theirs", theirs);
      EXPECT_EQ(run("snake-race short.snake " + flags + " theirs"), 2) << theirs;
      expect_one_line("would overwrite theirs, which is not a ");
      EXPECT_EQ(out_, "");
      EXPECT_EQ(read("theirs"), theirs);
    }
  }
  write("game.snake", replace_all(recording, "\n", "\r\n"));  // as Git for Windows checks it out
  write("page.html", "");
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(run("snake-race short.snake --html page.html --record game.snake"), 0) << err_;
  }
  expect_one_game(read("game.snake"), "R3");
  EXPECT_EQ(run("snake-race short.snake --html game.snake"), 2);
  EXPECT_EQ(run("snake-race short.snake --headless --record page.html"), 2);
  EXPECT_EQ(run("snake-ring short.snake --headless --record short.snake"), 2);
}

TEST_F(Recording, AndAPageCannotShareAFile) {
  ASSERT_EQ(run("snake-race short.snake --html both"), 0);
  const std::string page = read("both");
  fs::create_symlink("both", "link");
  for (const std::string names :
       {"both --record both", "both --record link", "new --record ./new"}) {
    EXPECT_EQ(run("snake-race short.snake --html " + names), 2);
    expect_one_line("would overwrite");
  }
  EXPECT_EQ(read("both"), page);
  EXPECT_FALSE(fs::exists("new"));
}

TEST_F(Recording, OfAGameThatIsRefusedLeavesTheOlderFileAlone) {
  write("unknown-key.snake", "size: 5x5\ncolour: red\n");
  write("food-on-the-snake.snake", "board:\n>>@...\nfood: 3,0 2,0\nmoves: R3\n");
  const std::string older = read(SNAKE_SOURCE_DIR "/tests/gamefile/recording-format-1.snake");
  write("old.snake", older);
  for (const std::string file : {"unknown-key.snake", "food-on-the-snake.snake"}) {
    for (const char* program : {"snake-ring --headless", "snake-race --html page.html"}) {
      EXPECT_EQ(run(fmt::format("{} {} --record old.snake", program, file)), 2) << file;
    }
    Pty game("exec snake-ring --tick 1 --record old.snake " + file);
    EXPECT_EQ(game.wait_for_exit(), 2) << file;
    EXPECT_EQ(read("old.snake"), older) << file;
  }
}

TEST_F(Recording, IsSavedAndASecondCtrlCEndsADestructorThatIsStuck) {
  for (const int first_signal : {SIGINT, SIGTERM}) {
    Pty game("exec stuck_game --record game.snake");
    make_two_moves(game);
    write("be-stuck", "");
    game.signal(first_signal);
    game.wait_until("the destructor", [] { return fs::exists("is-stuck"); });
    game.send("\x03");
    EXPECT_EQ(game.wait_for_exit(), 128 + SIGINT);
    EXPECT_TRUE(game.is_restored());
    expect_one_game(read("game.snake"), "R2");
    EXPECT_EQ(shell("rm be-stuck is-stuck game.snake"), 0);
  }
}

}  // namespace
}  // namespace snake
