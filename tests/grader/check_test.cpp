// ./run check, as a student meets it.
#include <set>
#include <vector>

#include "gamefile/gamefile.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

#define SKIP_WITHOUT_SANITIZERS()                           \
  if (!SNAKE_HAS_SANITIZERS) {                              \
    GTEST_SKIP() << "the compiler has no AddressSanitizer"; \
  }

struct Mistake {
  std::string file;
  std::string stage;  // the first that fails
  std::string kind;
  std::string reason;
  std::string code{};  // a line that must be quoted
};

const std::vector<Mistake> kMistakes{
    {"crumples", "move", "wrong answer", "Rule:  in a move the head enters"},
    {"fine-at-first", "move", "wrong answer", "Rule:  in a move the head enters"},
    {"bad-ending", "move", "use after free", "used after it had been freed", "delete node;"},
    {"holes-after-meals", "grow", "wrong answer", "calls grow_to.*says empty and should say"},
    {"wrong-tail", "grow", "wrong answer", "calls grow_to.*next does not point back"},
    {"ghost", "collide", "wrong answer", "before any move.*says empty and should say body"},
    {"loses-its-head", "collide", "wrong answer", "calls move_to.*says empty and should say body"},
    {"freezes", "food", "hang", "did not return", "in choose_food()"},
    {"too-few-foods", "food", "wrong answer", "comes more than once"},
    {"hidden-food", "food", "wrong answer", "Rule:  food goes on empty cells.* is body"},
    {"favourite-places", "food", "wrong answer", "equally likely.*chi-square"},
    {"grows-heavy", "memory", "leak", "were never freed", "new Node{next, head_}"},
    {"dies-when-long", "memory", "crash", "stack overflowed", "~Node() { delete next; }"},
    {"slow-ring", "move in O(1)", "not met", R"(move: O\(n\), but must be at most O\(1\))"},
};

class Mistakes : public Grader, public testing::WithParamInterface<Mistake> {};

TEST_P(Mistakes, AreCaughtForTheRightReason) {
  const Mistake& mistake = GetParam();
  if (!mistake.code.empty()) {
    SKIP_WITHOUT_SANITIZERS();
  }
  write("bounds.json", R"json({"title": "t", "stages": {"move": 1, "grow": 1, "collide": 1,
      "food": 1, "full-board": 1, "memory": 1},
      "bounds": [{"name": "move in O(1)", "weight": 1, "at-most": {"move": "O(1)"}}]})json");
  EXPECT_EQ(
      check(fmt::format(R"("$SOURCE"/variants/mistakes/{}.cpp --exercise bounds.json --timing)",
                        mistake.file)),
      1);
  const std::string first_problem = fmt::format("{}: {}", mistake.stage, mistake.kind);
  EXPECT_THAT(results_["extra_data"]["problems"].get<std::string>(), StartsWith(first_problem));
  const std::string output = output_of(mistake.stage);
  EXPECT_THAT(output, ContainsRegex(mistake.reason));
  EXPECT_THAT(output, HasSubstr(mistake.code));

  // The saved game is short, and a correct variant plays it as the checker expected.
  if (output.find("When:") != std::string::npos) {
    EXPECT_THAT(output, HasSubstr(" expected"));
    const std::string game =
        fmt::format("{}/../check/{}/{}.snake", SNAKE_BIN_DIR, mistake.file, mistake.stage);
    EXPECT_THAT(out_, HasSubstr(fmt::format("{}/{}.snake", mistake.file, mistake.stage)));
    EXPECT_LE(read_game_file(game).moves.size(), 6);
    fs::copy_file(game, "saved.snake");
    EXPECT_EQ(run("snake-ring saved.snake --headless"), 0) << err_;
  }
}

INSTANTIATE_TEST_SUITE_P(Classic, Mistakes, testing::ValuesIn(kMistakes), [](const auto& test) {
  std::string name = test.param.file;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

TEST_F(Grader, EveryMistakeIsTestedExplainedAndSet) {
  const std::string page = read(SNAKE_SOURCE_DIR "/docs/find-the-bug.md");
  std::set<std::string> untested;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(SNAKE_SOURCE_DIR "/variants/mistakes")) {
    if (entry.path().extension() == ".cpp") {
      untested.insert(entry.path().stem().string());
      EXPECT_THAT(read(entry.path()), ContainsRegex("\n// Cause: [^\n]+\n// [^\n]+\n$"));
      EXPECT_THAT(page, HasSubstr(entry.path().filename().string()));
    }
  }
  for (const Mistake& mistake : kMistakes) {
    untested.erase(mistake.file);
  }
  EXPECT_THAT(untested, testing::IsEmpty());
}

TEST_F(Grader, StarterPassesAndItsCountsRepeat) {
  if (!has_program("valgrind")) {
    GTEST_SKIP() << "valgrind is not installed";
  }
  EXPECT_EQ(check("starter"), 0) << out_;
  EXPECT_EQ(score(), 60);
  const std::string cost = output_of("cost");
  EXPECT_THAT(cost, HasSubstr("instructions"));
  EXPECT_THAT(cost, ContainsRegex(R"(move[ 0-9]+O\(n\))"));  // vector::insert at the front
  EXPECT_THAT(cost, ContainsRegex("bytes a segment +16\n"));
  EXPECT_EQ(check("starter --seed 18446744073709551615 --jobs 1"), 0) << out_;
  EXPECT_EQ(output_of("cost"), cost);
}

TEST_F(Grader, TimesOperationsIfValgrindDoesNotWork) {
  fs::create_directory("tools");
  write("tools/valgrind", "#!/bin/sh\nexit 127\n");
  fs::permissions("tools/valgrind", fs::perms::owner_all);
  EXPECT_EQ(shell(R"(PATH="$PWD/tools:$PATH" "$BIN"/snake-check check doubly)"), 0) << out_;
  EXPECT_THAT(out_, HasSubstr("Timed, without valgrind"));
  EXPECT_THAT(out_, ContainsRegex(R"(collision[ 0-9]+O\(n\))"));
  EXPECT_THAT(out_, ContainsRegex("bytes a segment +24\n"));
}

TEST_F(Grader, NamesTheLineOfACompileError) {
  const int line = write_starter("my snake.cpp", "no_such_function();");
  EXPECT_EQ(check("'my snake.cpp'"), 1);
  EXPECT_EQ(score(), 0);
  EXPECT_THAT(out_, StartsWith("compile error"));
  EXPECT_THAT(out_, HasSubstr(fmt::format("my snake.cpp:{}:", line)));
}

TEST_F(Grader, CompilingAloneEarnsNothing) {
  write("nothing.cpp", R"(#include "core/variant.hpp"
      using namespace snake;
      struct Nothing : Snake {
        Nothing(const Arena& arena, std::span<const Cell>) : Snake(arena) {}
        Tile at(Cell) const override { return {}; }
        Cell tail() const override { return {}; }
        void move_to(Cell) override {}
        void grow_to(Cell) override {}
        void put_food(Cell) override {}
        std::vector<Cell> segments() const override { return {}; }
      };
      SNAKE_REGISTER(Nothing);)");
  EXPECT_EQ(check("nothing.cpp --exercise two-bits"), 1);
  EXPECT_EQ(score(), 0);

  write("unregistered.cpp", "int unused;\n");
  EXPECT_EQ(check("unregistered.cpp"), 1);
  EXPECT_EQ(score(), 0);
  EXPECT_THAT(out_, HasSubstr("SNAKE_REGISTER"));
}

TEST_F(Grader, ExitBeforeMainEarnsNothing) {
  write("exits.cpp", "#include <cstdlib>\nconst int kGone = (std::exit(0), 0);\n");
  EXPECT_EQ(check("exits.cpp"), 1);
  EXPECT_EQ(score(), 0);
  EXPECT_THAT(output_of("move"), StartsWith("early exit"));
}

// One file that goes wrong in another way in each stage, which it knows by its folder.
TEST_F(Grader, TellsUnrulyCodeApartAndKeepsItsOtherMarks) {
  SKIP_WITHOUT_SANITIZERS();
  const int line = write_starter(
      "unruly.cpp",
      R"(static const std::string folder = getcwd(new char[4096], 4096); )"
      R"(if (folder.ends_with("/grow")) { std::exit(0); } )"
      R"(while (folder.ends_with("/collide")) { std::puts("\033[2J again"); } )"
      R"(if (folder.ends_with("/food")) { body_.at(body_.size()); } )"
      R"(if (folder.ends_with("/full-board")) { body_.resize(200'000'000); } )"
      R"(if (folder.ends_with("/memory")) { *static_cast<volatile int*>(nullptr) = 1; })");
  EXPECT_EQ(check("unruly.cpp"), 1);
  EXPECT_EQ(score(), 10);
  EXPECT_EQ(results_["extra_data"]["problems"],
            "grow: early exit; collide: too much output; food: crash; full-board: out of memory; "
            "memory: crash");
  for (const char* stage : {"grow", "food", "full-board", "memory"}) {
    EXPECT_THAT(output_of(stage), HasSubstr(fmt::format("unruly.cpp:{}, in move_to()", line)));
  }
  EXPECT_THAT(output_of("food"), HasSubstr("An exception was not caught"));
  EXPECT_THAT(output_of("memory"), HasSubstr(" pointer "));  // only g++ knows that it was null
  EXPECT_THAT(out_, Not(HasSubstr("\033")));
}

TEST_F(Grader, RefusesBadArgumentsInOneLine) {
  write("typo.json", R"({"title": "t", "stages": {"mvoe": 1}})");
  write("newer.json", R"({"format": 2})");
  write("cut.json", R"({"title": )");
  write("mine.cpp", "// my work\n");
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"check", "NAME"},
      {"check nobody", "no variant or file 'nobody'"},
      {"check starter --exercise nothing", "growing-ring, linked-list, two-bits"},
      {"check starter --exercise typo.json", "typo.json: unknown key 'mvoe'"},
      {"check starter --exercise newer.json", "newer version"},
      {"check starter --exercise cut.json", "cut.json: parse error"},
      {"check starter --seed -1", "--seed"},
      {"check mine.cpp --json mine.cpp", "would overwrite"},
      {"grade nowhere --csv marks.csv", "nowhere is not a folder"},
      {"gradescope nothing", "no exercise"}};
  for (const auto& [arguments, words] : refusals) {
    EXPECT_EQ(run("snake-check " + arguments), 2) << arguments;
    expect_one_line(words);
  }
  EXPECT_EQ(run("snake-check check starter --json mine.cpp/results.json"), 1);
  expect_one_line("cannot write mine.cpp/results.json");
  EXPECT_EQ(read("mine.cpp"), "// my work\n");
}

}  // namespace
}  // namespace snake
