#include "tests/app/playing.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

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

TEST_F(Playing, EscPausesAndNeverResumesOrQuits) {
  start("seed: 1");
  type("d_");
  for (int presses = 0; presses < 2; ++presses) {
    session_->press({console::Key::Code::escape});
    EXPECT_EQ(session_->phase(), Phase::paused);
    EXPECT_FALSE(session_->wants_to_quit());
  }
}

TEST_F(Playing, ObeysTheKeyThatEndsAPauseNotOneFromBefore) {
  start("food: none");
  type("w s_");
  EXPECT_EQ(state().head, (Cell{10, 11}));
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

}  // namespace
}  // namespace snake
