#include <gtest/gtest.h>

#include "game/traps.hpp"
#include "tests/game/played_game.hpp"

namespace snake {
namespace {

TEST(UnionFind, RefusesALinkThatWouldCloseALoop) {
  UnionFind groups(5);
  EXPECT_TRUE(groups.unite(0, 1));
  EXPECT_TRUE(groups.unite(3, 2));
  EXPECT_NE(groups.find(0), groups.find(2));
  EXPECT_TRUE(groups.unite(1, 2));
  EXPECT_FALSE(groups.unite(0, 3));
  EXPECT_EQ(groups.find(4), 4U);
}

TEST(Cycle, PassesEveryOpenCellWhateverIsWished) {
  Arena arena(10, 8);
  for (const Cell wall : {Cell{4, 2}, Cell{5, 2}, Cell{4, 3}, Cell{5, 3}}) {
    arena.add_wall(wall);
  }
  Rng rng(1);
  for (int round = 0; round < 200; ++round) {
    Cycle cycle(Streets(arena, {0, 0}, round % 2 == 0));
    for (int wishes = 0; wishes < round; ++wishes) {
      if (const Cell cell = arena.cell(rng.below(arena.cell_count())); !arena.is_wall(cell)) {
        cycle.wish(cell, kDirections[rng.below(4)]);
      }
    }
    cycle.finish();
    std::size_t length = 1;
    for (Cell cell = cycle.after({0, 0}); cell != Cell{0, 0}; cell = cycle.after(cell)) {
      ASSERT_TRUE(arena.contains(cell) && !arena.is_wall(cell));
      ASSERT_LE(++length, arena.open_count());
    }
    EXPECT_EQ(length, arena.open_count());
  }
}

TEST(CheapestPath, CrossesTheBodyOnlyWhereTheTailWillHaveLeft) {
  const std::string board = "board:\n....\n>>>@\n*...\n....\npending-growth: ";
  const PlayedGame moving(board + "0");
  const Streets streets(moving.game.setup().arena, {0, 0}, false);
  const std::vector<Step> path = cheapest_path(BoardMap(moving.game), streets);
  ASSERT_FALSE(path.empty());
  EXPECT_EQ(neighbour(path.front().from, path.front().direction), (Cell{0, 2}));
  EXPECT_EQ(path.back().from, (Cell{3, 1}));

  const PlayedGame growing(board + "50");
  EXPECT_TRUE(cheapest_path(BoardMap(growing.game), streets).empty());
}

TEST(Planner, NeedsWholeBlocksThatAreConnected) {
  for (const auto& [text, applies] :
       {std::pair{"size: 6x4", true}, std::pair{"size: 6x5", false},
        std::pair{"board:\n#@.#\n#..#", true}, std::pair{"board:\n@..#\n....", false},
        std::pair{"board:\n@.##..\n..##..", false}}) {
    EXPECT_EQ(Planner::for_game(PlayedGame(text).game).has_value(), applies) << text;
  }
}

TEST(Traps, AreSealedCellsAndWholeDeadEnds) {
  const auto picture = [](const std::string& text) {
    const Grid<Trap> traps = find_traps(parse_game_file(text, "test.snake").setup);
    std::string signs;
    for (const Trap trap : traps.values()) {
      signs += ".SD"[static_cast<std::size_t>(trap)];
    }
    return signs;
  };
  const std::string board = "board:\n@....#.\n..#.##.\n";
  EXPECT_EQ(picture(board), "..DDD.S...D..S");
  EXPECT_EQ(picture(board + "growth: 0"), "......S......S");
  EXPECT_EQ(picture(board + "wrap: yes"), "....D.........");
}

}  // namespace
}  // namespace snake
