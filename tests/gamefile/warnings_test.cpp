// Files that are probably not what their authors meant: what is played, and what they are told.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "gamefile/levels.hpp"
#include "tests/gamefile/same_game.hpp"

namespace snake {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

GameFile typed(const std::string& text) { return parse_game_file(text, "f.snake"); }

// `meaning` is a clean file of the game that must be played.
void expect_warning(const std::string& text, const std::string& meaning, int line,
                    const std::string& words) {
  SCOPED_TRACE(text);
  GameFile file = typed(text);
  EXPECT_THAT(file.warnings,
              ElementsAre(AllOf(testing::StartsWith(fmt::format("f.snake:{}: warning: ", line)),
                                HasSubstr(words))));
  file.title = "";
  EXPECT_TRUE(same_game(file, typed(meaning))) << format_game_file(file);
}

void expect_advice(const std::string& text, const std::string& words) {
  EXPECT_THAT([&] { typed(text); }, testing::ThrowsMessage<InputError>(HasSubstr(words))) << text;
}

TEST(Warnings, APictureWithoutBoardStaysUnreadInAFileThatIsValidWithoutIt) {
  expect_warning(".......\n..>@.*.\n.......\ngrowth: 2", "growth: 2", 1, "'board:'");
  expect_warning("growth: 2\n\n#####\n#@  #\n#####", "growth: 2", 3, "'board:'");
}

TEST(Warnings, APictureWithoutBoardIsPlayedInAnyOtherFile) {
  const std::string yard = "board:\n#####\n#@..#\n#...#\n#####";
  expect_warning("#####\n#@  #\n#   #\n#####\n", yard, 1, "'board:'");
  expect_warning("\ufeff  #####\r\n  #@  #\r\n\r\n  #   #\r\n  #####", yard, 1, "'board:'");
  expect_warning("growth: 2\n.>@.\n....", "growth: 2\nboard:\n.>@.\n....", 2, "'board:'");
  expect_warning("map:\n.>@.\n....", "board:\n.>@.\n....", 2, "ignored lines: 1");

  const std::string other_game =
      "name = Yard\nnote = see http://a/b\n\nstart\n#####\n#@  #\n#   #\n#####\nend\n";
  expect_warning(other_game, yard, 5, "ignored lines: 2, 4, 9");
  EXPECT_EQ(typed(other_game).title, "Yard");
}

TEST(Warnings, APictureWithoutBoardMayHaveOtherGamesHabits) {
  expect_warning("#######\n# d>D #\n#   * #\n#######", "board:\n#######\n#.>>@.#\n#...*.#\n#######",
                 1, "'board:'");
  expect_warning("####\n#dD#\n#  ##\n####", "board:\n#####\n#>@##\n#..##\n#####", 1, "'board:'");
  expect_warning("start\n     \n @ # \n  *  \n     \nend", "board:\n.....\n.@.#.\n..*..\n.....", 2,
                 "'board:'");
}

TEST(Warnings, AMisspeltFirstKeyIsATitle) {
  for (const auto& [line, key] :
       {std::pair{"szie 10x10", "size"}, std::pair{"Growht 2", "growth"},
        std::pair{"warp yes", "wrap"}, std::pair{"win lenght 9", "win-length"},
        std::pair{"width = 10", "size"}, std::pair{"rule classic-ring", "rules"}}) {
    expect_warning(line + std::string("\nseed: 1"), "seed: 1", 1, fmt::format("'{}:'", key));
  }
}

TEST(Warnings, SpacesInAPictureAreCellsUnlessThatGivesNoGame) {
  expect_warning("board:\n. . .\n. @ *", "board:\n.....\n..@.*", 2, "spaces");
  expect_warning("board:\n. . .\n> @ *", "board:\n...\n>@*", 2, "spaces");
  expect_warning("size: 3x2\nboard:\n. . .\n. @ *", "board:\n...\n.@*", 3, "spaces");
}

TEST(Warnings, AStartThatEndsTheGameAtOnce) {
  const std::string neck = "size: 6x3\nsnake: 2,1 1,1 0,1\nheading: left\nmoves: R";
  EXPECT_THAT(typed(neck).warnings, ElementsAre(HasSubstr(":3: warning: 'heading: left'")));
  EXPECT_EQ(typed(neck).setup.heading, Direction::left);
  EXPECT_THAT(typed("win-length: 3").warnings, ElementsAre(HasSubstr("before its first move")));
}

TEST(Warnings, NameTheCellsWhereFoodCannotBeEaten) {
  EXPECT_THAT(typed("board:\n#######\n#@..#.#\n#...###\n#######").warnings,
              ElementsAre(AllOf(HasSubstr(":3: "), HasSubstr("sealed"), HasSubstr(": 5,1;"))));
  const std::string corridor = "board:\n>@..........\n..##########\n";
  EXPECT_THAT(
      typed(corridor).warnings,
      ElementsAre(AllOf(HasSubstr("dead end"), HasSubstr(": 2,0 3,0"), HasSubstr("2 more"))));
  EXPECT_THAT(typed(corridor + "food: 0,1 7,0\nmoves: D").warnings,
              ElementsAre(HasSubstr(": 7,0;")));
  EXPECT_THAT(typed(corridor + "food: none").warnings, IsEmpty());
  EXPECT_THAT(typed(corridor + "wrap: yes").warnings, IsEmpty());
}

TEST(Warnings, OrdinaryFilesHaveNone) {
  for (const std::string top :
       {"Snakes and ladders", "Level 1", "Maze 2", "Good luck", "=== Round 3 ===",
        "蛇\n第一关\n=====", "#########\n#       #\n# A box #\n#       #\n#########",
        "####\n####\n####", "#\n#\n#", "heading: up", "board:\n>@ .\n.  ."}) {
    EXPECT_THAT(typed(top + "\nseed: 1").warnings, IsEmpty()) << top;
  }
  for (const Level& level : levels()) {
    EXPECT_THAT(load_level(level).warnings, IsEmpty()) << level.name;
  }
}

TEST(Advice, IsAboutWhatMustChange) {
  expect_advice("XXXXX\nX S X\nXXXXX", ":1: 'X' cannot be in a picture; draw '.' for empty");
  expect_advice("#####\n#dD #\n#dD #\n#####", "draw one snake only");
  expect_advice(".@..\n...\n....", ":2: rows of unequal length");
  expect_advice("grwoth: 2\n.@.\n...", ":1: unknown key 'grwoth'; did you mean 'growth'?");
  expect_advice("name: Yard", "did you mean 'title'?");
  expect_advice("speed: 5", "--tick");
  expect_advice("seed: 1\nszie 9x9", "did you mean 'size:'?");
  expect_advice("food: 5", "write 'foods'");
}

}  // namespace
}  // namespace snake
