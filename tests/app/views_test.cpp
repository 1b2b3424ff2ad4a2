#include <fmt/format.h>
#include <gmock/gmock.h>

#include "replay/memory_picture.hpp"
#include "tests/app/games.hpp"
#include "tui/board_view.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string memory_after(std::string_view variant, const std::string& game) {
  Timeline timeline(game_of(game), lineup_of({variant}));
  replay(timeline);
  return draw_memory_view(timeline.lanes().front(), {34, 22}).text();
}

std::string board_of(const std::string& game, Theme theme, console::Abilities abilities = {}) {
  const Timeline timeline(game_of(game), lineup_of({"ring"}));
  return draw_board(timeline.game(), look_for(timeline.file().setup.rules, theme, abilities))
      .text();
}

TEST(BoardView, DrawsEachLook) {
  const std::string board = "\nboard:\n>@.\n#.*";
  EXPECT_EQ(board_of(board, Theme::standard), "##########\n##-->>  ##\n####  ()##\n##########\n");
  EXPECT_EQ(board_of("rules: classic-array" + board, Theme::classic),
            "┌───┐\n│■■ │\n│┼ ●│\n└───┘\n");
  EXPECT_EQ(board_of("rules: classic-ring" + board, Theme::classic),
            "╔═══╗\n║*> ║\n║╬ #║\n╚═══╝\n");
  EXPECT_THAT(board_of("rules: classic-singly" + board, Theme::classic),
              HasSubstr("■ ⊙ ⊙   ■\n■ ■   ● ■"));
  EXPECT_THAT(board_of("rules: classic-doubly" + board, Theme::classic),
              HasSubstr("▇ ◇ ◇   ▇\n▇ ▇   ◎ ▇"));
  EXPECT_EQ(board_of("rules: classic-array" + board, Theme::classic, {.narrow_symbols = false}),
            "+---+\n|o> |\n|# *|\n+---+\n");
}

TEST(BoardView, ShowsThePathOfABodyThatTouchesItself) {
  const std::string board = "\nfood: none\nboard:\nv<<<\nv>v^\n>^>@";
  EXPECT_EQ(board_of(board, Theme::standard),
            "############\n##.-----. ##\n##| .-. | ##\n##'-' '->>##\n############\n");
  EXPECT_EQ(board_of("rules: classic-ring" + board, Theme::standard),
            "######\n#v<<<#\n#v>v^#\n#>^>@#\n######\n");
}

TEST(MemoryView, MarksTheRingsWrap) {
  const std::string view = memory_after("ring", "board:\n>@.\n...\nfood: none\nmoves: R D L2 U");
  EXPECT_THAT(view, HasSubstr("[H....T]"));
  EXPECT_THAT(view, HasSubstr("0 0,0 W  head_"));
  EXPECT_THAT(view, HasSubstr("4 1,1 R  free"));
  EXPECT_THAT(view, HasSubstr("5 0,1    tail"));
  EXPECT_THAT(view, HasSubstr("grid_: 1 R, 2 W"));
}

TEST(MemoryView, SumsUpWhatItLeavesOut) {
  const std::string game = "size: 200x2\nsnake: 0,0\npending-growth: 99\nfood: none\nmoves: R100";
  EXPECT_THAT(memory_after("array", game), HasSubstr(": 90 slots, 180 R, 90 W"));
  EXPECT_THAT(memory_after("singly", game), HasSubstr(": 88 nodes, 352 R, 88 W"));
}

TEST(MemoryView, ShowsTheTriesThatFoodTook) {
  const std::string game = "board:\n>>>>>v\n.*@<<<\nseed: 3\nmoves: L";
  Rng rng(3);
  int tries = 1;
  while (rng.below(12) != 6) {  // 0,1 is the one empty cell
    ++tries;
  }
  ASSERT_GT(tries, 1);
  EXPECT_THAT(memory_after("array", game), HasSubstr(fmt::format("food took {} tries", tries)));
  EXPECT_THAT(memory_after("ring", game), HasSubstr("food took 1 try, 12 reads"));
}

TEST(MemoryView, SaysNotTrackedInsteadOfZero) {
  const std::string view = memory_after("starter", "food: none\nmoves: R");
  EXPECT_THAT(view, HasSubstr("not tracked"));
  EXPECT_THAT(view, HasSubstr("./run trace starter"));
  EXPECT_THAT(view, Not(HasSubstr("slot")));
  EXPECT_THAT(view, Not(HasSubstr("written")));
}

TEST(MemoryPicture, KeepsTheCircleStillWhileItsHeadMoves) {
  Timeline timeline(game_of("board:\n>>>@.....\n.........\nfood: none\nmoves: R4"),
                    lineup_of({"doubly"}));
  MemoryPicture before = picture_memory(timeline.lanes().front(), 8);
  while (timeline.has_future()) {
    timeline.forward(Detail::addresses);
    const MemoryPicture now = picture_memory(timeline.lanes().front(), 8);
    ASSERT_EQ(now.items.size(), 4U);
    EXPECT_EQ(now.pointers.at(0).link.touch.all_writes(), 1U);
    EXPECT_EQ(now.pointers[0].link.item, (before.pointers[0].link.item.value() + 3) % 4);
    for (std::size_t i = 0; i < 4; ++i) {
      const MemoryPicture::Item& item = now.items[i];
      EXPECT_EQ(item.node, before.items[i].node);
      EXPECT_EQ(item.next.item, (i + 1) % 4);
      EXPECT_EQ(item.next.touch.all_writes() + item.prev.touch.all_writes(), 0U);
      EXPECT_EQ(item.touch.all_writes() > 0, item.head);
    }
    before = now;
  }
}

TEST(MemoryPicture, AccountsForEverySlotAndNodeThroughAWholeGame) {
  Timeline timeline(game_of("size: 6x6\nsnake: 3,3\nseed: 1"), all_four());
  while (timeline.game().running()) {
    fly(timeline, 1);
    const auto length = static_cast<std::size_t>(timeline.game().state().length);
    for (const Lane& lane : timeline.lanes()) {
      const MemoryPicture picture = picture_memory(lane, 7);
      std::size_t all = 0;
      std::size_t used = 0;
      for (const MemoryPicture::Item& item : picture.items) {
        ASSERT_EQ(item.position, all);
        all += item.count;
        used += item.used;
        EXPECT_EQ(item.head, item.used > 0 && item.cell == timeline.game().state().head);
      }
      ASSERT_EQ(picture.elsewhere, Touch{}) << lane.name();
      ASSERT_LE(picture.items.size(), 7U) << lane.name();
      ASSERT_EQ(used, length) << lane.name();
      ASSERT_EQ(all, picture.is_list() ? length : 36) << lane.name();
    }
  }
}

TEST(RaceView, ShowsEachCostAndPlotsItOnOneScale) {
  Timeline timeline(game_of("seed: 1"), lineup_of({"singly", "starter", "ring"}));
  fly(timeline, 1500);
  const std::string view = draw_race_view(timeline.lanes(), {34, 22}).text();
  const Lane& singly = timeline.lanes().front();
  EXPECT_THAT(view, HasSubstr(fmt::format("singly{:>19}{:>9}\n",
                                          singly.probe().last_move().cost().accesses(),
                                          singly.total().accesses())));
  EXPECT_THAT(view, HasSubstr("starter                not tracked\n|\n"));
  EXPECT_THAT(view, HasSubstr("###\nstarter"));
  EXPECT_THAT(view.substr(view.find("\nring")), HasSubstr("\n|\n|\n|\n|"));
}

TEST(RaceView, CutsOffTheSpikeOfTheLastFoods) {
  Timeline timeline(game_of("seed: 3"), lineup_of({"array", "ring"}));
  fly(timeline, 20'000);
  const std::string view = draw_race_view(timeline.lanes(), {60, 12}).text();
  EXPECT_THAT(view, HasSubstr("^\n|"));
  EXPECT_THAT(view, HasSubstr("^ is up to "));
  // The bottom row of four is full for much of the game.
  EXPECT_THAT(view, HasSubstr(std::string(25, '#') + "\nring"));
}

TEST(ShortCount, NeverTakesMoreThanSixCharacters) {
  EXPECT_EQ(short_count(999'999), "999999");
  EXPECT_EQ(short_count(12'340'000), "12.3M");
  EXPECT_EQ(short_count(999'999'999), "1.0G");
  EXPECT_EQ(short_count(UINT64_MAX), "18.4E");
}

}  // namespace
}  // namespace snake
