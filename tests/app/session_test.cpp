#include "tui/session.hpp"

#include <random>

#include "app/modes.hpp"
#include "app/scores.hpp"
#include "tests/app/games.hpp"
#include "tests/support/scratch.hpp"
#include "tui/frame.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using Phase = Session::Phase;
using testing::HasSubstr;
using testing::Not;

class Playing : public Scratch {
 protected:
  void start(const std::string& game) {
    write("game.snake", game);
    options_.file = "game.snake";
    session_.emplace(load_game(options_), lineup_, session_settings(options_),
                     saver_.emplace(options_));
  }

  // Presses each key; '_' lets a tick pass.
  void type(std::string_view keys) {
    for (const char key : keys) {
      if (key != '_') {
        session_->press({console::Key::Code::character, key});
      } else if (session_->phase() == Phase::running) {
        session_->tick();
      }
    }
  }

  const GameState& state() const { return session_->timeline().game().state(); }
  std::string screen(console::Size window = {80, 24}) const {
    return draw_frame(*session_, look_for(session_->timeline().file().setup.rules), window).text();
  }

  Options options_;
  Lineup lineup_ = lineup_of({"ring"});
  std::optional<GameSaver> saver_;
  std::optional<Session> session_;
};

TEST_F(Playing, OpensALessonBeforeItsFirstMoveIfPaused) {
  options_.paused = true;
  start("food: none\nmoves: R3");
  type("__");
  EXPECT_THAT(screen(), HasSubstr("Paused at move 0."));
  type(". _");
  EXPECT_EQ(state().moves, 2);
  type("r__");
  EXPECT_EQ(state().moves, 0);
}

TEST_F(Playing, StopsARaceAtTheFirstWrongMoveAndShowsIt) {
  const Variant blind{"blind", Build::counted, [](const Arena& arena, std::span<const Cell> body) {
                        static const Arena kNoWalls(arena.width(), arena.height());
                        return find_variant("array", Build::counted).make(kNoWalls, body);
                      }};
  lineup_.variants.push_back(&blind);
  start("board:\n>@.#.\n.....\nfood: none\nmoves: R3");
  type("___");
  EXPECT_THAT(screen(), HasSubstr("blind went wrong at move 2."));
  EXPECT_THAT(screen(), HasSubstr("blind  move 2"));
  type(",");
  EXPECT_THAT(screen(), HasSubstr("Paused at move 1."));
  type("..");
  EXPECT_THAT(screen(), HasSubstr("blind went wrong at move 2."));
  session_->close();
  EXPECT_EQ(saver_->finish("snake-race"), 1);
}

TEST_F(Playing, WaitsForTheFirstKey) {
  start("food: none");
  type("__");
  EXPECT_EQ(state().moves, 0);
  type("d_");
  EXPECT_EQ(state().head, (Cell{11, 10}));
}

TEST_F(Playing, MakesTwoQuickTurnsAndDropsTheRestOfABurst) {
  start("food: none");
  type("wwwwasdwas____");
  EXPECT_EQ(state().head, (Cell{7, 9}));
}

TEST_F(Playing, SteersWithEveryLetterInEitherCase) {
  for (const char* keys : {"w_a_s_s_d_", "W_A_S_S_D_", "k_h_j_j_l_", "K_H_J_J_L_"}) {
    start("food: none");
    type(keys);
    EXPECT_EQ(state().head, (Cell{10, 11})) << keys;
  }
}

TEST_F(Playing, ShowsAFilesMovesAndThenPauses) {
  start("food: none\nmoves: R2");
  type("_____");
  EXPECT_THAT(screen(), HasSubstr("Paused at move 2."));
  type(",, ____");
  EXPECT_THAT(screen(), HasSubstr("Paused at move 2."));
  type("w_");
  EXPECT_EQ(state().head, (Cell{12, 9}));
}

TEST_F(Playing, StepsBackAndForwardOverItsOwnMovesAndGoesOnFromThere) {
  start("food: none");
  type("w_a_,,..");
  EXPECT_EQ(state().head, (Cell{9, 9}));
  EXPECT_EQ(session_->phase(), Phase::paused);
  type(",d_");
  EXPECT_EQ(state().head, (Cell{11, 9}));
}

TEST_F(Playing, ChangesThePaceButNotTheScore) {
  options_.tick_ms = 50;
  start("rules: classic-singly\nfood: 14,13");
  type("d+_");
  EXPECT_EQ(session_->tick_length(), 40ms);
  EXPECT_EQ(state().score, 10);
  EXPECT_EQ(session_->timeline().game().tick_ms(), 240);
  type("--");
  EXPECT_EQ(session_->tick_length(), 62'500us);
}

TEST_F(Playing, TakesOverFromTheAutopilotAtTheUsualPace) {
  start("seed: 1");
  type("\tf_");
  EXPECT_GT(session_->moves_a_tick(), 1);
  type("w");
  EXPECT_FALSE(session_->is_on_autopilot());
  EXPECT_EQ(session_->tick_length(), 150ms);
}

TEST_F(Playing, SaysWhyTheGameEndedAndRestarts) {
  start("board:\n>>>>@.\n......\nfood: none");
  type("d__");
  EXPECT_THAT(screen(), HasSubstr("Game over. The snake hit a wall."));
  type("rs_a_w_");
  EXPECT_THAT(screen(), HasSubstr("Game over. The snake hit itself."));
  start("board:\n@<\n.^");
  type("s_");
  EXPECT_THAT(screen(), HasSubstr("You won! The board is full."));
}

TEST_F(Playing, HelpPausesAndEscClosesIt) {
  start("seed: 1");
  type("d?_");
  EXPECT_THAT(screen(), HasSubstr("Help."));
  session_->press({console::Key::Code::escape});
  EXPECT_THAT(screen(), HasSubstr("Paused at move 0."));
  EXPECT_FALSE(session_->wants_to_quit());
}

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

TEST_F(Playing, EscPausesAndNeverResumesOrQuits) {
  start("seed: 1");
  type("d_");
  for (int presses = 0; presses < 2; ++presses) {
    session_->press({console::Key::Code::escape});
    EXPECT_EQ(session_->phase(), Phase::paused);
    EXPECT_FALSE(session_->wants_to_quit());
  }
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

TEST_F(Playing, ObeysTheKeyThatEndsAPauseNotOneFromBefore) {
  start("food: none");
  type("w s_");
  EXPECT_EQ(state().head, (Cell{10, 11}));
}

TEST_F(Playing, DoesNotCutShortTheRecordingThatItIsReplaying) {
  options_.record = "game.snake";
  start(format_game_file(parse_game_file("seed: 1\nfood: none\nmoves: R5", "")));
  type("__");
  session_->close();
  EXPECT_THAT(read("game.snake"), HasSubstr("moves: R5"));
}

TEST_F(Playing, FitsTheMemoryViewBesideAWideBoard) {
  start("size: 38x20\nfood: none");
  type("x");
  EXPECT_THAT(screen(), HasSubstr(">>@"));
  EXPECT_THAT(screen(), HasSubstr("by the last move"));
  start("rules: classic-ring\nfood: none");
  type("x");
  EXPECT_THAT(screen(), HasSubstr("Needs 60x27"));
  EXPECT_THAT(screen({80, 27}), HasSubstr("by the last move"));
  EXPECT_THAT(screen({80, 27}), HasSubstr("< more"));
}

TEST_F(Playing, UsesNarrowCellsForABoardThatNeedsThem) {
  start("size: 39x2\nfood: none");
  EXPECT_THAT(screen(), HasSubstr(">>@"));
  EXPECT_THAT(screen({82, 24}), HasSubstr("---->>"));
  start("size: 79x2\nfood: none");
  EXPECT_THAT(screen(), HasSubstr("Needs 81x6"));
}

TEST_F(Playing, ChangesAtMost64BytesOfTheScreenInAPlainMove) {
  for (const char* size : {"20x20", "40x12"}) {
    start(fmt::format("size: {}\npending-growth: 12\nseed: 1", size));
    type("\t");
    console::Screen terminal;
    const Look look = look_for(session_->timeline().file().setup.rules);
    terminal.update(draw_frame(*session_, look, {80, 24}));
    while (state().moves < 400) {
      const std::int64_t length = state().length;
      type("_");
      const std::string bytes = terminal.update(draw_frame(*session_, look, {80, 24}));
      ASSERT_TRUE(state().length > length || bytes.size() <= 64) << state().moves << screen();
    }
  }
}

TEST_F(Playing, ShowsAWinOnABoardOfAnySize) {
  for (const auto& [size, window] : {std::pair{"2x2", console::Size{80, 24}},
                                     {"2x2", {44, 6}},
                                     {"2x20", {80, 24}},
                                     {"12x12", {80, 24}},
                                     {"78x2", {80, 24}}}) {
    start(fmt::format("size: {}\nwin-length: 4\nseed: 1", size));
    type("\t" + std::string(400, '_'));
    EXPECT_THAT(screen(window), HasSubstr("|     * * *  You won!  * * *     |")) << size;
  }
  start("size: 4x4\nwin-length: 4\nfood: 3,2");
  type("d_");
  EXPECT_THAT(screen(), HasSubstr("A new best score!"));
  type("rd_");
  EXPECT_THAT(screen(), Not(HasSubstr("A new best score!")));
}

TEST_F(Playing, ShowsTheAutopilotsRouteOnRequest) {
  start("size: 8x2\nsnake: 1,1 0,1\nfood: 5,1");
  type("v");
  EXPECT_THAT(session_->route(), testing::IsEmpty());
  type("\t");
  EXPECT_THAT(screen(), HasSubstr("##-->>> > > ()"));
  type("v");
  EXPECT_THAT(screen(), HasSubstr("##-->>      ()"));
}

TEST_F(Playing, SaysWhyTheAutopilotIsStuck) {
  start("board:\n>>@...*\n.....##");
  EXPECT_THAT(screen(), HasSubstr("Line 2: warning: food can land in a dead end"));
  type("\t" + std::string(1200, '_'));
  EXPECT_THAT(screen(), HasSubstr("The autopilot is stuck: the food at 6,0 is in a dead end."));
}

TEST_F(Playing, ChoosesALevelFromTheMenuAndGoesOnToTheNext) {
  start("size: 6x4");
  type("mss");
  EXPECT_THAT(screen(), HasSubstr(">  2 Pond"));
  EXPECT_THAT(screen(), HasSubstr("##        ####################        ##"));
  type("\rn");
  EXPECT_EQ(session_->level()->name, "pond");
  type("\t" + std::string(2000, '_'));
  EXPECT_THAT(screen(), HasSubstr("n: next level, Slalom"));
  type("n");
  EXPECT_THAT(screen(), HasSubstr("Slalom: grow to"));

  type("mwww\r");
  EXPECT_EQ(session_->level(), nullptr);
  EXPECT_EQ(session_->timeline().file().setup.arena.width(), 6);
  type("ms");
  session_->press({console::Key::Code::escape});
  EXPECT_EQ(session_->level(), nullptr);
  EXPECT_FALSE(session_->wants_to_quit());
}

TEST_F(Playing, FitsEveryLevelAndItsPreviewIn80x24) {
  start("seed: 1");
  for (const Level& level : levels()) {
    type("ms");
    EXPECT_THAT(screen(), HasSubstr(std::string(level.idea) + "\n"));
    EXPECT_THAT(screen(), HasSubstr("-->>")) << level.name;
    type("\r");
    EXPECT_EQ(session_->level(), &level);
    EXPECT_THAT(screen(), HasSubstr("-->>")) << level.name;
    EXPECT_THAT(screen(), HasSubstr(session_->timeline().file().title));
  }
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

TEST_F(Playing, RacesIn80x24AndShowsAnyOnesMemory) {
  lineup_ = all_four();
  start("seed: 1");
  type("d_");
  for (const char* text : {"array", "singly", "doubly", "ring", "this move    total"}) {
    EXPECT_THAT(screen(), HasSubstr(text));
  }
  type("3");
  EXPECT_THAT(screen(), HasSubstr("doubly  move 1"));
  type("x");
  EXPECT_THAT(screen(), Not(HasSubstr("doubly  move 1")));
}

}  // namespace
}  // namespace snake
