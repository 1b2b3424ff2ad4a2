// The real programs as a player meets them. Bounds on time hold however slow the machine is.
#include <chrono>
#include <csignal>
#include <thread>

#include "tests/support/scratch.hpp"
#include "tests/terminal/pty.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using Clock = std::chrono::steady_clock;

class Terminal : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    write("bare.snake", "food: none\n");
  }

  // The moves of a game in which these keys are all pressed at once, before the first move.
  std::string moves_after(const std::string& keys) {
    Pty game("exec snake-ring bare.snake --tick 5 --record moves.snake");
    game.wait_for(kReady);
    game.press(keys, "Game over.");
    EXPECT_EQ(game.quit(), 0);
    const std::string text = read("moves.snake");
    return text.substr(text.find("moves: ") + 7);
  }

  static int pause_and_count_moves(Pty& game) {
    game.press(" ", "',' step.");
    const std::string screen = game.screen();
    return std::stoi(screen.substr(screen.find("Paused at move ") + 15));
  }

  static bool is_ascii(const std::string& bytes) {
    return std::all_of(bytes.begin(), bytes.end(), [](char byte) { return (byte & 0x80) == 0; });
  }
};

TEST_F(Terminal, EveryProgramPlaysAWholeGameIn80By24) {
  write("meal.snake", "food: 10,8 0,0\n");
  for (const std::string name : {"array", "singly", "doubly", "ring", "race"}) {
    SCOPED_TRACE(name);
    Pty game("exec snake-" + name + " meal.snake --tick 5");
    game.wait_for(kReady);
    EXPECT_THAT(game.screen(), HasSubstr("Score 0  Length 3  Speed 200/s"));
    EXPECT_THAT(game.screen(), HasSubstr(name == "race" ? "doubly" : "---->>"));
    game.press("\x1b[A", "Game over. The snake hit a wall. r restarts");
    EXPECT_THAT(game.screen(), HasSubstr("Score 10 in 10 moves"));
    game.press("r", kReady);
    EXPECT_THAT(game.screen(), HasSubstr("Score 0  Length 3  Speed 200/s  Best 10"));
    EXPECT_EQ(game.quit(), 0);
    EXPECT_TRUE(game.is_restored());
    EXPECT_EQ(game.display().printed(), "");
    EXPECT_TRUE(is_ascii(game.bytes()));  // so the width of symbols cannot matter
  }
}

TEST_F(Terminal, HelpSpeedAndPauseKeysAnswer) {
  Pty game("exec snake-ring bare.snake --wrap --tick 100");
  game.wait_for(kReady);
  game.press("+", "Speed 12.5/s");
  game.press("\x1b[6~", "Speed 10.0/s");
  game.press("W", "^^");
  game.press("?", "Help.");
  game.press("\x1b", "Paused at move");
  game.press("p", "Space pauses");
  game.press("\x1b", "Paused at move");
  EXPECT_EQ(game.quit(), 0);
}

TEST_F(Terminal, TheMemoryViewStepsForwardAndBack) {
  for (const std::string name : {"array", "singly", "doubly", "ring", "race"}) {
    Pty game("exec snake-" + name + " bare.snake");
    game.wait_for(kReady);
    game.press("x.", "Paused at move 1. Space or an arrow goes on; '.' and ',' step.");
    EXPECT_THAT(game.screen(), HasSubstr("move_to"));
    game.press(".", "Paused at move 2.");
    game.press(",", "Paused at move 1.");
    game.send("x");
    game.wait_until("the view to close", [&] { return !game.shows("move_to"); });
    EXPECT_TRUE(is_ascii(game.bytes()));
  }
}

TEST_F(Terminal, TwoQuickTurnsAreBothMade) { EXPECT_EQ(moves_after("\x1b[A\x1b[D"), "U L11\n"); }
TEST_F(Terminal, ABurstBuildsNoBacklog) { EXPECT_EQ(moves_after("wasdwasdwasd"), "U L11\n"); }
TEST_F(Terminal, ARepeatedKeyTakesNoPlace) { EXPECT_EQ(moves_after("wwwwwa"), "U L11\n"); }

TEST_F(Terminal, ArrowsWorkInEachEncoding) {
  for (const char* down : {"\x1b[B", "\x1bOB", "\x1b[1;5B", "\233B", "S", "j"}) {
    EXPECT_EQ(moves_after(down), "D10\n");
  }
}

TEST_F(Terminal, OtherSequencesAreNoCommands) {
  // F1, F2, F5, Home, Alt-q, Alt-w, a mouse click, a reply, and a paste.
  EXPECT_EQ(moves_after("\x1bOP\x1bOQ\x1b[[E\x1b[H\x1bq\x1bw\x1b[M qw\x1b]11;rgb:aa/dd/ff\a"
                        "\x1b[200~quit\x1b[201~s"),
            "D10\n");
}

TEST_F(Terminal, AnArrowWhoseBytesComeLatePausesAndThenTurns) {
  Pty game("exec snake-ring bare.snake --wrap --tick 20");
  game.wait_for(kReady);
  game.send("d");
  game.press("\x1b", "Paused at move");
  game.send("[");
  game.press("A", "^^");
  EXPECT_EQ(game.quit(), 0);
}

TEST_F(Terminal, AHeldKeyNeitherHurriesNorStopsTheSnake) {
  Pty game("exec snake-ring bare.snake --tick 40");
  game.wait_for(kReady);
  const auto start = Clock::now();
  game.wait_until("the wall", [&] {
    game.send("\x1b[A");
    return game.shows("Game over.");
  });
  EXPECT_GE(Clock::now() - start, 11 * 40ms);
}

TEST_F(Terminal, AStallIsNotMadeUpFor) {
  Pty game("exec snake-ring bare.snake --wrap --tick 20");
  game.wait_for(kReady);
  game.freeze();
  game.send("w");
  std::this_thread::sleep_for(600ms);  // the stall: 30 ticks
  const auto start = Clock::now();
  game.thaw();
  game.wait_for("^^");
  const int moves = pause_and_count_moves(game);
  EXPECT_LE(moves, (Clock::now() - start) / 20ms + 2);
}

// These read the counts in /proc, to which the sanitizers add writes of their own.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
TEST_F(Terminal, APlainMoveIsOneShortWrite) {
  for (const std::string flags : {"", "--classic", "--size 150x110"}) {
    // The last board has the longest cursor addresses.
    const bool far = flags.starts_with("--size");
    write("plain.snake", far ? "food: none\nsnake: 120,105 119,105 118,105" : "food: none");
    Pty game("exec snake-array plain.snake --wrap --tick 10 " + flags, 310, 120);
    game.wait_for(kReady);
    const long writes = game.counter("io", "syscw:");
    const std::size_t start = game.bytes().size();
    game.send("d");
    game.wait_until("some moves", [&] { return game.bytes().size() > start + 1500; });
    const int moves = pause_and_count_moves(game);
    EXPECT_EQ(game.counter("io", "syscw:") - writes, moves + 2);  // two are of the status line
    EXPECT_EQ(game.bytes().find("\x1b[2J", start), std::string::npos);
    EXPECT_LE(game.bytes().size() - start, 64 * moves + 2 * 100);
  }
}

TEST_F(Terminal, APausedGameNeverWakes) {
  Pty game("exec snake-ring --wrap --tick 5");
  game.wait_for(kReady);
  game.press("w", "^^");
  pause_and_count_moves(game);
  const long before = game.counter("status", "voluntary_ctxt_switches:");
  std::this_thread::sleep_for(500ms);
  // Its falling asleep may be counted just after it shows as asleep.
  EXPECT_LE(game.counter("status", "voluntary_ctxt_switches:"), before + 1);
}
#endif

TEST_F(Terminal, IsRestoredAfterEveryFatalSignal) {
  for (const int signal :
       {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
        SIGVTALRM, SIGPROF, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    Pty game("export ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0; exec snake-ring");
    game.wait_for(kReady);
    ASSERT_FALSE(game.is_restored());
    game.signal(signal);
    EXPECT_EQ(game.wait_for_exit(), 128 + signal);
    EXPECT_TRUE(game.is_restored()) << "signal " << signal;
  }
}

TEST_F(Terminal, IsRestoredAfterCtrlCAndCtrlBackslash) {
  for (const auto& [key, signal] : {std::pair{"\x03", SIGINT}, std::pair{"\x1c", SIGQUIT}}) {
    Pty game("exec snake-ring --autopilot");
    game.wait_for("Autopilot.");
    game.send(key);
    EXPECT_EQ(game.wait_for_exit(), 128 + signal);
    EXPECT_TRUE(game.is_restored());
  }
}

TEST_F(Terminal, IsRestoredBeforeAnErrorIsPrinted) {
  write("blocked.snake", "food: 12,10 11,10\nmoves: R5\n");
  Pty game("exec snake-ring blocked.snake --tick 5");
  EXPECT_EQ(game.wait_for_exit(), 2);
  EXPECT_TRUE(game.is_restored());
  EXPECT_THAT(game.screen(), HasSubstr("Replaying."));
  EXPECT_THAT(game.display().printed(), testing::StartsWith("blocked.snake:1: "));
}

TEST_F(Terminal, CtrlZRestoresItAndFgRedrawsPaused) {
  // A shell script with job control, which leaves the terminal's modes to the game.
  for (const std::string resume : {"fg", "bg; fg"}) {
    Pty game("set -m; snake-ring bare.snake --wrap --tick 20; read -r line; " + resume);
    game.wait_for(kReady);
    game.press("w", "^^");
    game.send("\x1a");
    game.wait_until("the normal screen", [&] { return game.is_restored(); });
    game.press("\n", "Paused at move");
    EXPECT_THAT(game.screen(), HasSubstr("^^"));
    EXPECT_TRUE(game.display().is_full_screen());
    game.press("a", "<<");
    EXPECT_EQ(game.quit(), 0);
    EXPECT_TRUE(game.is_restored());
  }
}

TEST_F(Terminal, ClosingItEndsTheProgram) {
  for (const std::string prefix : {"", "trap '' HUP; "}) {
    Pty game(prefix + "exec snake-ring");
    game.wait_for(kReady);
    game.hang_up();
    EXPECT_EQ(game.wait_for_exit(), prefix.empty() ? 128 + SIGHUP : 0);
  }
}

TEST_F(Terminal, ASmallWindowPausesAndGrowingItBringsBackTheBoard) {
  Pty game("exec snake-ring --wrap --tick 20");
  game.wait_for(kReady);
  game.press("w", "^^");
  game.resize(40, 12);
  game.wait_for("Needs 44x24");
  game.resize(80, 24);
  game.wait_for("',' step.");
  const std::string board = game.screen();
  EXPECT_THAT(board, HasSubstr("Paused at move"));
  game.resize(80, 23);
  game.wait_for("It is 80x23");
  game.resize(80, 24);
  game.wait_for(board);
}

TEST_F(Terminal, EveryClassicGameStartsIn80x24) {
  for (const std::string variant : {"array", "singly", "doubly", "ring"}) {
    Pty game("exec snake-" + variant + " --classic");
    game.wait_for(kReady);
    EXPECT_THAT(game.screen(), HasSubstr("~~~"));
    EXPECT_EQ(game.quit(), 0);
  }
}

TEST_F(Terminal, AClassicBoardIsWholeInALargeWindow) {
  Pty game("exec snake-array --classic");
  game.wait_for("■■■");
  game.resize(62, 32);
  game.wait_for("┌─");
  game.wait_for("─┘");
  game.resize(1, 1);
  game.wait_for("W");
  EXPECT_EQ(game.quit(), 0);
}

TEST_F(Terminal, WithoutOneThereIsAHintAndNoEscapes) {
  for (const char* command : {"exec snake-ring </dev/null", "exec snake-race >out.txt",
                              "export TERM=dumb; exec snake-ring"}) {
    Pty game(command);
    EXPECT_EQ(game.wait_for_exit(), 2);
    EXPECT_THAT(game.bytes(), HasSubstr("--headless"));
    EXPECT_THAT(game.bytes() + read("out.txt"), Not(HasSubstr("\x1b")));
  }
}

TEST_F(Terminal, NoColorIsHonoured) {
  for (const std::string value : {"1", ""}) {
    Pty game("export NO_COLOR=" + value + "; exec snake-race");
    game.wait_for(kReady);
    EXPECT_EQ(testing::Value(game.bytes(), testing::ContainsRegex("\x1b\\[[0-9;]*m")),
              value.empty());
  }
}

TEST_F(Terminal, ClassicLooksFallBackToAscii) {
  for (const std::string name : {"array", "singly", "doubly", "ring"}) {
    for (const std::string way : {"", "LANG=C", "LANG=de_DE.ISO-8859-1", "LC_ALL=POSIX",
                                  "LANG=zh_CN.UTF-8", "LC_CTYPE=ja_JP.utf8", "--ascii"}) {
      const bool flag = way == "--ascii";
      Pty game(
          fmt::format("exec env {} snake-{} --classic {}", flag ? "" : way, name, flag ? way : ""),
          80, 40);
      game.wait_for(kReady);
      EXPECT_EQ(is_ascii(game.bytes()), !way.empty()) << name << " " << way;
    }
  }
}

TEST_F(Terminal, ATitleCannotSendControlCodes) {
  write("sly.snake",
        "title: a\x1b]0;b\a\xc2\x9b"
        "c\n");
  Pty game("exec snake-ring sly.snake");
  game.wait_for(kReady);
  EXPECT_THAT(game.screen(), HasSubstr("a?]0;b??c\n"));
}

// A real terminal emulator confirms what the tests' own Display shows.
TEST_F(Terminal, PlaysInTmuxAndLeavesTheShellAsItWas) {
  if (!has_program("tmux")) {
    GTEST_SKIP() << "tmux is not installed";
  }
  write("play.sh", R"(echo before; stty -g >modes; "$BIN/snake-ring" bare.snake --tick 5
stty -g | cmp - modes && echo after; read -r line)");
  EXPECT_EQ(shell(R"(export HOME="$PWD"; t() { tmux -S socket -f /dev/null "$@"; }
    await() {
      tries=0
      until t capture-pane -p | grep -q "$1"; do
        [ $((tries += 1)) -lt 600 ] || exit 1
        sleep 0.05
      done
    }
    trap 't kill-server' EXIT
    t new-session -d -x 80 -y 24 'sh play.sh'
    await 'Press an arrow' && t send-keys Down Left
    await 'Score 0 in 11 moves' && t send-keys q
    await after; t capture-pane -p | tr -d '\n')"),
            0)
      << err_;
  EXPECT_EQ(out_, "beforeafter");
}

}  // namespace
}  // namespace snake
