#include "gamefile/gamefile.hpp"

#include "tests/gamefile/same_game.hpp"
#include "tests/support/scratch.hpp"

namespace snake {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kClean = R"(title: Level one
rules: classic-ring
size: 5x3
board:
#..*#
.@<..
..^.#
wrap: yes
growth-starts: now
heading: left
food: 3,1 4,1@7
moves: D R12 . U
expect-status: hit_wall
)";

GameFile parse(std::string_view text) { return parse_game_file(std::string(text), "f.snake"); }

std::string changed(std::string_view from, std::string_view to, std::string_view clean = kClean) {
  std::string text(clean);
  EXPECT_THAT(text, HasSubstr(std::string(from)));
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string refusal_of(std::string_view text) {
  try {
    parse(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

void expect_the_clean_game(const std::string& text) {
  ASSERT_EQ(refusal_of(text), "accepted") << text;
  EXPECT_TRUE(same_game(parse(text), parse(kClean))) << text;
}

TEST(GameFile, EveryKeyIsRead) {
  const GameFile file = parse(kClean);
  EXPECT_EQ(file.title, "Level one");
  EXPECT_EQ(file.setup.rules.growth, 3);
  EXPECT_EQ(file.setup.rules.growth_starts, GrowthStarts::now);
  EXPECT_TRUE(file.setup.rules.wrap);
  EXPECT_EQ(file.setup.arena.open_count(), 12U);
  EXPECT_EQ(file.setup.body, (std::vector<Cell>{{1, 1}, {2, 1}, {2, 2}}));
  EXPECT_EQ(file.setup.food, (std::vector<Cell>{{3, 0}}));
  EXPECT_EQ(file.setup.pending_growth, 0);
  ASSERT_EQ(file.food.list.size(), 2U);
  EXPECT_EQ(file.food.list[1].cell, (Cell{4, 1}));
  EXPECT_EQ(file.food.list[1].move, 7);
  EXPECT_EQ(file.moves.size(), 15);
  EXPECT_FALSE(same_game(file, parse(changed("R12", "R11"))));
}

TEST(GameFile, FormsThatPeopleTypeGiveTheSameGame) {
  // clang-format off
  const std::pair<const char*, const char*> forms[] = {
      {"\n", "\r\n"}, {"\n", "\r"}, {"wall\n", "wall"}, {"title", "\ufefftitle"},
      {"\n", "\n\n \n"}, {"\n", " \t\n\t  "}, {"\n", "\u00a0\n\u3000"}, {" 4,1", "\u00a04,1"},
      {": ", ":"}, {": ", " :\t"}, {":", " ="}, {":", "："}, {": ", "：\u3000"},
      {"rules: classic-ring", "RULES: Classic-Ring"}, {"hit_wall", "HIT_WALL"},
      {"D R12 . U", "d,r12, .u"}, {"D R12 . U", "DR10\nmoves: RR.U"}, {"left", "Left"},
      {"growth-starts", "growth_starts"}, {"expect-status", "Expect Status"},
      {"5x3", "5 x 3"}, {"5x3", "5X3"}, {"5x3", "5×3"}, {"5x3", "5*3"},
      {"3,1 4,1", "(3, 1), (4, 1)"}, {"3,1 4,1", "（3，1）（4，1）"}, {"3,1 ", "[3,1]\nfood: "},
      {"yes", "true"}, {"yes", "ON"}, {"#..*#", "#  *#"}, {"#..*#", "#\u3000\u00a0*#"},
      {"\n", " // note: a = b\n"}, {"\n", "\n// board:\n"}, {"\n", "\t//\n"},
      {"rules", "# note: a comment\n#\nrules"}, {"wrap", "# the picture ends here\nwrap"},
      {"board:\n", "board:\n# a picture follows\n"}, {"heading", "#####\nheading"},
      {"wrap", "# the rules: #2 #\nwrap"},
      {"rules", "// café 蛇\nrules"},
      {"title: Level one", "Level one\nby the class\n=========\n1 = easy"},
  };
  // clang-format on
  for (const auto& [from, to] : forms) {
    expect_the_clean_game(changed(from, to));
  }
  for (const std::string no : {"no", "False", "off"}) {
    EXPECT_FALSE(parse("wrap: " + no).setup.rules.wrap);
  }
  EXPECT_TRUE(same_game(parse("board:\nV.\n@."), parse("size: 2x2\nsnake: 0,1\nsnake: 0,0")));
}

TEST(GameFile, Utf16WithAMarkIsRead) {
  for (const bool big_endian : {false, true}) {
    const auto encode = [&](const std::u16string& units) {
      std::string bytes;
      for (const char16_t unit : u'\ufeff' + units) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
      }
      return bytes;
    };
    expect_the_clean_game(encode({kClean.begin(), kClean.end()}));
    EXPECT_EQ(parse(encode(u"title：蛇🐍\r\n")).title, "蛇🐍");
  }
}

TEST(GameFile, ATitleIsAlwaysSafeToPrint) {
  EXPECT_EQ(parse("title: a\33[2J\tb\xc2\x9b\u2028").title, "a?[2J b??");
  EXPECT_EQ(parse("title: http://a/b // a comment").title, "http://a/b");
  EXPECT_EQ(parse("Snakes and ladders\nwrap: no").title, "Snakes and ladders");
}

TEST(GameFile, ARefusalNamesTheFileTheLineAndTheCause) {
  struct Case {
    std::string text;
    int line;
    const char* cause;
  };
  const Case cases[] = {
      {"wrap: no\r\nmovs: R", 2, "unknown key 'movs'; did you mean 'moves'?"},
      {"wrap: no\ntitle: \xc9\xdf", 2, "not UTF-8 text; use Save As"},  // GBK
      {"title: caf\xe9", 1, "not UTF-8 text; use Save As"},             // Latin-1
      {"Lesson 3: turning", 1, "start it with 'title:'"},
      {"\33[2Jx: 1", 1, "unknown key '?[2Jx'"},
      {"\nsize 20x20", 2, "'size' needs a colon"},
      {"moves: R\nU D", 2, "has no key"},
      {"seed: 1\r\rseed: 2", 3, "repeated; it is already on line 1"},
      {"format: 2\nnovelty: 1", 1, "written by a newer version"},
      {"rules: modern", 1, "unknown rules 'modern'"},
      {"wrap: maybe", 1, "yes or no"},
      {"heading: north", 1, "up, down, left or right"},
      {"board:\n@..\n..", 3, "unequal length"},
      {"board:\n@.\n.o", 3, "'o' cannot be in a picture"},
      {"board:\n#@..#\n#oo.#", 3, "'o' cannot be in a picture"},
      {"board:\nwrap: no", 1, "needs a picture"},
      {"board:\n@.\n# a comment\n..", 4, "start comments with '//'"},
      {"board:\n@.\n.@", 3, "two heads"},
      {"board:\n..\n>>", 3, "no head"},
      {"board:\n@..\n..<", 3, "broken"},
      {"board:\n@<\n^.", 2, "two segments point at 0,0"},
      {"board:\n@>v\n.^<", 2, "does not lead to the head"},
      {"board:\n...\n.#.\n...", 3, "draw '@'"},
      {"board:\n...\n*..\n...", 3, "draw '@'"},
      {"board:\n@.\n..\nsnake: 0,0", 4, "only once"},
      {"snake: 1,1\nsnake: 3,1", 2, "broken"},
      {"snake: 1,1 2,1 1,1", 1, "overlaps itself at 1,1"},
      {"board:\n*.\n..\nsnake: 0,0", 4, "overlaps the food"},
      {"snake: 20,0", 1, "off the board"},
      {"\nfood: -1,0", 2, "off the board"},
      {"food: 1,0\nboard:\n@#\n..", 1, "in a wall"},
      {"food: 1 2", 1, "expected a cell"},
      {"food: 1,2@", 1, "needs a move number"},
      {"food: none\nfood: 1,2", 2, "contradicts"},
      {"\nsize: 3x2\nboard:\n@.\n..", 2, "contradicts the board"},
      {"size: 20", 1, "WIDTHxHEIGHT"},
      {"moves: ddw", 1, "WASD"},
      {"moves: 3R", 1, "not a move"},
      {"moves: R0", 1, "out of range"},
      {"foods: 0", 1, "out of range"},
      {"growth: -1", 1, "out of range"},
      {"growth: 1.5", 1, "whole number"},
      {"seed: 18446744073709551616", 1, "out of range"},
      {"", 1, "no key"},
      {"Only a title\n// and a comment\n", 1, "no key"},
      {"\x89PNG\r\n\0"s, 1, "binary"},
      {"\xff\xfe"
       "a",
       1, "cut off"},
      {"size: 1x9", 1, "2 to 4096"},
      {"size: 2x4097", 1, "2 to 4096"},
      {"size: 4096x1025", 1, "the limit is 4194304 cells"},
      {"board:\n" + std::string(4097, '.'), 2, "2 to 4096"},
      {"moves: R100000000\nmoves: U", 2, "the limit is 100000000"},
      {"moves: R99999999999999999999", 1, "the limit is 100000000"},
  };
  for (const Case& each : cases) {
    EXPECT_THAT(refusal_of(each.text),
                testing::AllOf(StartsWith(fmt::format("f.snake:{}: ", each.line)),
                               HasSubstr(each.cause), testing::Not(HasSubstr("\n"))));
  }
}

TEST(GameFile, TheLimitsThemselvesAreAllowed) {
  EXPECT_EQ(parse("size: 4096x1024").setup.arena.cell_count(), std::size_t{kMaxCells});
  EXPECT_EQ(parse("moves: R100000000").moves.size(), kMaxMoves);
  EXPECT_EQ(parse("seed: 18446744073709551615").setup.seed, UINT64_MAX);
}

// A snake that winds at random from a random cell, and then walls and food around it.
Setup random_setup(Rng& rng) {
  const auto below = [&](int bound) {
    return static_cast<int>(rng.below(static_cast<std::size_t>(bound)));
  };
  Setup setup = make_setup(rule_sets()[rng.below(5)].rules, 2 + below(12), 2 + below(12));
  setup.rules.wrap = below(2) == 0;
  setup.rules.growth = below(4);
  setup.rules.growth_starts = static_cast<GrowthStarts>(below(2));
  setup.rules.foods = 1 + rng.below(5);
  setup.rules.win_length = below(2) == 0 ? std::nullopt : std::optional(1 + below(200));
  setup.heading = kDirections[rng.below(4)];
  setup.pending_growth = below(5);
  setup.body = {{below(setup.arena.width()), below(setup.arena.height())}};
  const auto is_free = [&](Cell cell) {
    return std::find(setup.body.begin(), setup.body.end(), cell) == setup.body.end();
  };
  for (int tries = below(60); tries > 0; --tries) {
    const auto next = setup.cell_beside(setup.body.back(), kDirections[rng.below(4)]);
    if (next && is_free(*next)) {
      setup.body.push_back(*next);
    }
  }
  const int sparseness = 3 + below(100);
  for (std::size_t i = 0; i < setup.arena.cell_count(); ++i) {
    const Cell cell = setup.arena.cell(i);
    const int draw = is_free(cell) ? below(sparseness) : -1;
    if (draw == 0) {
      setup.arena.add_wall(cell);
    } else if (draw == 1) {
      setup.food.push_back(cell);
    }
  }
  return setup;
}

TEST(GameFile, WhatIsWrittenReadsBackAsTheSameGame) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Rng rng(seed);
    GameFile file{.setup = random_setup(rng), .has_seed = seed % 2 == 0};
    file.setup.seed = file.has_seed ? ~seed : 0;
    file.title = std::array{"", "蛇: a = b", "// not a comment", "# nor this"}[rng.below(4)];
    file.food.kind = static_cast<FoodPlan::Kind>(rng.below(3));
    for (const Cell cell : file.setup.body) {
      if (file.food.kind == FoodPlan::Kind::listed) {
        file.food.list.push_back({cell, static_cast<std::int64_t>(rng.below(3))});
      }
    }
    for (auto runs = rng.below(90); runs > 0; --runs) {
      file.moves.append(rng.below(5) == 0 ? Turn() : kDirections[rng.below(4)],
                        1 + static_cast<std::int64_t>(rng.below(70)));
    }
    if (seed % 3 == 0) {
      file.expect = {{{static_cast<Status>(rng.below(4))}}, {{7}}, {{0}}, {{file.setup.body}}};
    }
    const std::string text = format_game_file(file);
    ASSERT_TRUE(same_game(parse(text), file)) << "seed " << seed << ":\n" << text;
  }
}

using GameFileOnDisk = Scratch;

// Never change the fixture: people have recordings like it.
TEST_F(GameFileOnDisk, ARecordingOfFormat1StillReplays) {
  for (const std::string game : {"snake-array", "snake-ring"}) {
    EXPECT_EQ(run(game + R"( "$SOURCE/tests/gamefile/recording-format-1.snake" --headless)"), 0);
    EXPECT_THAT(out_, HasSubstr(R"("moves":40,"eaten":11,"score":110,"length":13,"tick_ms":128,)"
                                R"("snake":[[1,4],[1,0],[2,0],[3,0],[3,1],[3,2],[4,2],[5,2],)"
                                R"([6,2],[7,2],[7,1],[6,1],[6,0]],"food":[[7,3]],)"));
  }
}

TEST_F(GameFileOnDisk, WhatIsNoGameFileIsRefusedInOneLine) {
  write("huge.snake", "");
  std::filesystem::resize_file("huge.snake", kMaxFileBytes + 1);
  for (const auto& [name, message] : {
           std::pair{".", ".:1: this is a folder"},
           std::pair{"missing.snake", "missing.snake: cannot read the file"},
           std::pair{"huge.snake", "huge.snake:1: the file is too large"},
           std::pair{"/dev/zero", "/dev/zero:1: the file is too large"},
           std::pair{"\"$BIN/snake-array\"", "snake-array:1: this is a binary file"},
           std::pair{"'a\33[2J'", "a?[2J: cannot read"},
       }) {
    EXPECT_EQ(run(fmt::format("snake-ring --headless {}", name)), 2);
    expect_one_line(message);
    EXPECT_EQ(out_, "");
  }
}

}  // namespace
}  // namespace snake
