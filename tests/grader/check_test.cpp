// ./run check, as a student meets it.
#include <array>
#include <set>
#include <vector>

#include "gamefile/gamefile.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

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
    {"bad-ending", "memory", "use after free", "used after it had been freed", "delete node;"},
    {"holes-after-meals", "grow", "wrong answer", "calls grow_to.*says empty and should say"},
    {"wrong-tail", "grow", "wrong answer", "calls grow_to.*next does not point back"},
    {"vanishes", "move", "wrong answer", "calls move_to.*gives nothing"},
    {"points-at-itself", "grow", "hang", "did not return.*cycle"},
    {"drops-the-body", "grow", "wrong answer", "Rule:  in growth the head enters"},
    {"ghost", "collide", "wrong answer", "before any move.*says empty and should say body"},
    {"loses-its-head", "collide", "wrong answer", "calls move_to.*says empty and should say body"},
    {"freezes", "food", "hang", "did not return", "in choose_food()"},
    {"too-few-foods", "food", "wrong answer", "comes more than once"},
    {"hidden-food", "food", "wrong answer", "Rule:  food goes on empty cells.* is body"},
    {"favourite-places", "food", "wrong answer", "equally likely.*chi-square"},
    {"grows-heavy", "memory", "leak", "were never freed", "new Node{"},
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
      check(fmt::format(R"("$SOURCE"/variants/mistakes/{}.cpp --exercise bounds.json --jobs 1)",
                        mistake.file)),
      1);
  const std::string first_problem = fmt::format("{}: {}", mistake.stage, mistake.kind);
  EXPECT_THAT(results_["extra_data"]["problems"].get<std::string>(), StartsWith(first_problem));
  const std::string output = output_of(mistake.stage);
  EXPECT_THAT(output, ContainsRegex(mistake.reason));
  EXPECT_THAT(output, HasSubstr(mistake.code));

  EXPECT_THAT(output, HasSubstr("Next:"));
  EXPECT_THAT(output, ContainsRegex(mistake.file + R"(\.cpp:[0-9]+)"));

  // The saved game is short, the last line opens it, and a correct variant plays it as expected.
  if (mistake.kind != "not met") {
    const std::string game = fmt::format("check/{}/{}.snake", mistake.file, mistake.stage);
    EXPECT_THAT(out_, ContainsRegex(fmt::format("run'? trace [^\n]*{}'? --move [0-9]\n$", game)));
    fs::copy_file(SNAKE_BIN_DIR "/../" + game, "saved.snake");
    EXPECT_LE(read_game_file("saved.snake").moves.size(), 6);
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
      EXPECT_THAT(read(entry.path()), testing::Not(HasSubstr("Cause")));
      EXPECT_THAT(page, HasSubstr("causes/" + entry.path().stem().string() + ".md"));
      EXPECT_THAT(page, HasSubstr(entry.path().filename().string()));
    }
  }
  for (const Mistake& mistake : kMistakes) {
    untested.erase(mistake.file);
  }
  EXPECT_THAT(untested, testing::IsEmpty());
}

TEST_F(Grader, StarterPassesAndItsCountsRepeat) {
  EXPECT_EQ(check("starter"), 0) << out_;
  EXPECT_EQ(score(), 60);
  const std::string cost = output_of("cost");
  EXPECT_THAT(cost, HasSubstr("work per call"));
  EXPECT_THAT(cost, ContainsRegex(R"(move[ 0-9]+O\(n\))"));  // vector::insert at the front
  EXPECT_THAT(cost, ContainsRegex("bytes per segment +16\n"));
  EXPECT_EQ(check("starter --seed 18446744073709551615 --jobs 1"), 0) << out_;
  EXPECT_EQ(output_of("cost"), cost);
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

TEST_F(Grader, TurnsCommonCompileErrorsIntoASentence) {
  const std::string starter = read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp");
  const std::vector<std::array<std::string, 3>> errors{
      {"at(Cell cell) const override", "at(Cell cell)", R"(at\(\) needs const at its end)"},
      {"tail() const override", "tail() override", R"(tail\(\) needs const at its end)"},
      // The sentence does not stand under the line of another error.
      {"Cell tail() const override", "int a = b;\nCell tail()", "error\n  tail.. needs const"},
      {"put_food(Cell cell) override", "putFood(Cell cell)", "has no put_food"},
      {"move_to(Cell target) override", "move_to(Cell& target)",
       R"(Write: void move_to\(Cell target)"},
      {" public:", "Cell* tail; public:", "One name cannot mean two things"},
      {" public:", "", "needs a public constructor"},
      {"std::vector<Cell> body_;",
       "std::vector<Tracked<Cell>> body_; int x() { return body_[0].x; }", "Copy a cell before"}};
  for (const auto& [right, wrong, words] : errors) {
    write("mine.cpp", replace_all(starter, right, wrong));
    EXPECT_EQ(check("mine.cpp --jobs 1"), 1);
    EXPECT_THAT(out_, ContainsRegex(words));
    EXPECT_THAT(out_, Not(HasSubstr("unique_ptr.h")));
  }
}

TEST_F(Grader, StarterPassesWhenItsStorageIsTracked) {
  std::string code = read(SNAKE_SOURCE_DIR "/variants/starter/snake.cpp");
  code = replace_all(code, "Grid<Tile> map_", "Grid<Tracked<Tile>> map_");
  write("mine.cpp",
        replace_all(code, "std::vector<Cell> body_", "std::vector<Tracked<Cell>> body_"));
  EXPECT_EQ(check("mine.cpp"), 0) << out_;
}

struct Accident {
  std::string name;
  std::string code;  // at the start of tail(), which the stage `collide` is the first to call
  std::string result;
  std::string words;
};

class Accidents : public Grader, public testing::WithParamInterface<Accident> {};

TEST_P(Accidents, AreNamedOnTheirLineAndChargedOnce) {
  SKIP_WITHOUT_SANITIZERS();
  const int line = write_starter("mine.cpp", GetParam().code, "Cell tail(");
  EXPECT_EQ(check("mine.cpp --jobs 1"), 1);
  EXPECT_EQ(results_["extra_data"]["problems"], "collide: " + GetParam().result);
  EXPECT_EQ(score(), 50);
  EXPECT_THAT(output_of("collide"), HasSubstr(fmt::format("mine.cpp:{}, in tail()", line)));
  EXPECT_THAT(output_of("collide"), ContainsRegex(GetParam().words));
  EXPECT_THAT(output_of("collide"), HasSubstr("Call:  tail()"));
  EXPECT_THAT(out_, Not(HasSubstr("\033")));
}

INSTANTIATE_TEST_SUITE_P(
    Common, Accidents,
    testing::Values(
        Accident{"Exit", "std::exit(0);", "early exit", "ended the program"},
        Accident{"EndlessPrints", R"(for (;;) { std::puts("\033[2J again"); })", "hang",
                 R"(\| .\[2J again)"},
        Accident{"Exception", "(void)body_.at(body_.size());", "crash", "exception was not caught"},
        Accident{"HugeArray", "std::vector<char> all(2'000'000'000);", "out of memory", "too much"},
        Accident{"ManyBlocks", "for (;;) { (void)std::malloc(4'000'000); }", "out of memory",
                 "too much"},
        Accident{"BadDelete", "int local = 0; int* volatile p = &local; delete p;", "crash",
                 "did not come from new"},
        Accident{"OverlappingCopy",
                 "char a[99]{}; volatile int n = 50; __builtin_memcpy(a, a + 1, n);", "crash",
                 "two ranges that overlap"},
        Accident{"DeadLocal", "int* volatile p; { int local = 0; p = &local; } *p = 1;",
                 "use after free", "local variable was used after its end"},
        Accident{"Overflow", "volatile int most = 2147483647; most = most + 1;", "crash",
                 "Undefined behaviour: signed integer overflow"},
        Accident{"NoReturn", "[](int n) -> int { if (n > 0) { return n; } }(0);", "crash",
                 "without returning a value"},
        Accident{"NullPointer", "*static_cast<volatile int*>(nullptr) = 1;", "crash",
                 "null pointer"}),
    [](const auto& test) { return test.param.name; });

// The cell lies in the vector's spare room, where only the library's own check can see the fault.
TEST_F(Grader, CatchesAnIndexJustPastTheEnd) {
  SKIP_WITHOUT_SANITIZERS();
  write_starter("mine.cpp", "body_.reserve(body_.size() + 1); body_[body_.size()] = target;");
  EXPECT_EQ(check("mine.cpp --jobs 1"), 1);
  EXPECT_THAT(output_of("move"), StartsWith("crash"));
}

TEST_F(Grader, ShowsWhatTheFailingGamePrinted) {
  write_starter("mine.cpp", R"(std::printf("to %d,%d\n", target.x, target.y); return;)");
  EXPECT_EQ(check("mine.cpp --jobs 1"), 1);
  EXPECT_THAT(output_of("move"), ContainsRegex(R"(printed:.*\| to [0-9],[0-9])"));
}

TEST_F(Grader, NoOutputDestroysAnInput) {
  write_starter("work/snake.cpp");
  put("work/node.h", "// mine\n");
  put("mine.json", std::string(R"({"title": "t", )") + kStagesJson + "}}");
  fs::create_symlink("work/snake.cpp", "link.json");
  fs::create_hard_link("work/snake.cpp", "hard.json");
  const std::string before = read("work/snake.cpp") + read("work/node.h") + read("mine.json");
  for (const char* output :
       {"work/snake.cpp", "work/node.h", "link.json", "hard.json", "mine.json"}) {
    EXPECT_EQ(run(fmt::format("snake-check work --exercise mine.json --json {}", output)), 2);
    expect_one_line("--json would overwrite");
  }
  EXPECT_EQ(read("work/snake.cpp") + read("work/node.h") + read("mine.json"), before);
}

TEST_F(Grader, WritesResultsToAStream) {
  write("broken.cpp", "no code\n");
  write("log", "earlier\n");
  EXPECT_EQ(run("snake-check broken.cpp --json /dev/stdout >>log"), 1);
  EXPECT_THAT(read("log"), StartsWith("earlier\n{"));
  EXPECT_EQ(run("snake-check broken.cpp --json -"), 1);
  EXPECT_EQ(nlohmann::json::parse(out_)["score"], 0);
}

TEST_F(Grader, RefusesBadArgumentsInOneLine) {
  write("typo.json", R"({"title": "t", "stages": {"mvoe": 1}})");
  write("newer.json", R"({"format": 3})");
  write("cut.json", R"({"title": )");
  write("mine.cpp", "// my work\n");
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"", "NAME"},
      {"nobody", "no variant or file 'nobody'"},
      {"starter --exercise nothing", "hash-set, linked-list, search-tree"},
      {"starter --exercise typo.json", "typo.json: unknown key 'mvoe'"},
      {"starter --exercise newer.json", "newer version"},
      {"starter --exercise cut.json", "cut.json: parse error"},
      {"starter --seed -1", "--seed"},
      {"mine.cpp --json mine.cpp", "would overwrite"},
  };
  for (const auto& [arguments, words] : refusals) {
    EXPECT_EQ(run("snake-check " + arguments), 2) << arguments;
    expect_one_line(words);
  }
  EXPECT_EQ(run("snake-check starter --json mine.cpp/results.json"), 1);
  expect_one_line("cannot write mine.cpp/results.json");
  EXPECT_EQ(read("mine.cpp"), "// my work\n");
}

}  // namespace
}  // namespace snake
