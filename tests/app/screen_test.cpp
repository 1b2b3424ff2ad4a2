#include "tests/app/playing.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Playing, FitsTheMemoryViewBesideAWideBoard) {
  start("size: 38x20\nfood: none");
  type("x");
  EXPECT_THAT(screen(), HasSubstr(">>@"));
  EXPECT_THAT(screen(), HasSubstr("by the last move"));
  start("rules: classic-ring\nfood: none");
  type("x");
  EXPECT_THAT(screen(), HasSubstr("by the last move"));
  EXPECT_THAT(screen({59, 24}), HasSubstr("Needs 60x24"));
}

TEST_F(Playing, UsesNarrowCellsForABoardThatNeedsThem) {
  start("size: 39x2\nfood: none");
  EXPECT_THAT(screen(), HasSubstr(">>@"));
  EXPECT_THAT(screen({82, 24}), HasSubstr("---->>"));
  start("size: 79x2\nfood: none");
  EXPECT_THAT(screen(), HasSubstr("~"));
  EXPECT_THAT(screen({81, 6}), Not(HasSubstr("~")));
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

TEST_F(Playing, SaysAtTheFirstMoveThatTheAutopilotCannotPromiseAWin) {
  start("size: 2x6\ngrowth: 3\nfoods: 5\nseed: 1");
  type("\t_");
  EXPECT_THAT(screen(), HasSubstr("The autopilot cannot promise a win"));
  start("size: 2x6\ngrowth: 3\nfoods: 1\nseed: 1");
  type("\t_");
  EXPECT_THAT(screen(), HasSubstr("Autopilot."));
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

TEST_F(Playing, ScrollsSoThatTheHeadAndTheWayToTheFoodAreAlwaysInSight) {
  for (const char* rules : {"rules: classic-array", "rules: classic-ring", "size: 120x60"}) {
    for (const std::string keys : {"\t", "x\t"}) {
      start(fmt::format("{}\nfoods: 1\nseed: 1", rules));
      type(keys);
      for (int move = 0; move < 150; ++move) {
        type("_");
        const std::string text = screen();
        ASSERT_THAT(text, HasSubstr("~~~")) << rules;
        ASSERT_THAT(text, HasSubstr("@")) << rules;
        ASSERT_THAT(text, HasSubstr("*")) << rules;
      }
    }
  }
}

TEST_F(Playing, DrawsFoodThatIsOutOfSightOnTheEdgeInItsOwnColumn) {
  start("size: 4x40\nsnake: 1,20\nfood: 2,0");
  EXPECT_THAT(screen(), HasSubstr("\n##~~~~()~~##\n"));
  EXPECT_THAT(screen(), HasSubstr("\n##~~~~~~~~##"));
  EXPECT_THAT(screen({80, 44}), Not(HasSubstr("~")));
}

TEST_F(Playing, KeepsACrashInSightOnABoardThatScrolls) {
  for (const char* key : {"w", "s"}) {
    start("size: 20x60\nfood: none");
    type(key + std::string(40, '_'));
    EXPECT_THAT(screen(), HasSubstr("|           Game over            |"));
    EXPECT_THAT(screen(), HasSubstr("XX"));
  }
}

TEST_F(Playing, HelpsWithTheKeysAndSignsOfTheMemoryView) {
  lineup_ = lineup_of({"array", "singly", "doubly", "ring", "starter"});
  start("seed: 1");
  type("?");
  EXPECT_THAT(screen(), HasSubstr("1-5       one structure's memory"));
  EXPECT_THAT(screen(), Not(HasSubstr("In the memory view")));
  type("2?");
  EXPECT_THAT(screen(), HasSubstr("R W       read, written by the last move"));
  EXPECT_THAT(screen(), HasSubstr("allocs    calls of new"));
}

}  // namespace
}  // namespace snake
