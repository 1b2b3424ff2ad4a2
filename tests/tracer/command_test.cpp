// The flags of ./run trace, and ./run debug.
#include "tests/tracer/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using Command = Tracer;

TEST_F(Command, PutsARightAndAWrongOrderOnOnePage) {
  ASSERT_NO_FATAL_FAILURE(trace(
      R"(doubly game.snake --beside "$SOURCE"/variants/mistakes/drops-the-body.cpp --html a.html)"));
  const Json& wrong = trace_["beside"];
  EXPECT_EQ(trace_["fault"], nullptr);
  EXPECT_EQ(wrong["fault"], "wrong answer");
  EXPECT_EQ(trace_["steps"][0]["move"], 5);
  EXPECT_EQ(last()["move"], 5);
  EXPECT_EQ(wrong["steps"][wrong["open"].get<std::size_t>()]["call"], "grow_to(10,1)");
  EXPECT_EQ(labels_that_are("lost", wrong["steps"].back()), "ABCDE");
  EXPECT_THAT(err_, HasSubstr("Open a.html"));
  const std::string page = read("a.html");
  EXPECT_THAT(page, HasSubstr("DoublySnake"));
  EXPECT_THAT(page, HasSubstr("A, B, C, D and E are lost"));
  EXPECT_THAT(page, Not(HasSubstr(SNAKE_SOURCE_DIR "/")));
}

TEST_F(Command, StepsIntoTheStudentsOwnHeaderAndNeedsNoGame) {
  write("my helper.h", "inline int twice(int number) {\n  return 2 * number;\n}\n");
  write("my list.cpp", "#include \"my helper.h\"\nint main() {}\n" +
                           replace_all(source("variants/ring/snake.cpp"), "tail_ = after(tail_);",
                                       "tail_ = after(tail_); twice(21);"));
  ASSERT_NO_FATAL_FAILURE(trace_with_both("'my list.cpp' --move 1"));
  EXPECT_EQ(trace_["sources"][1]["name"], "my helper.h");
  EXPECT_EQ(step_at("2 * number")["locals"]["number"], 21);
}

TEST_F(Command, RefusesBadInputAndKeepsItsFiles) {
  write("mine.cpp", "// my work\n");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"no-such-variant", "no-such-variant"},
           {"ring missing.snake", "missing.snake"},
           {"ring game.snake --move 9", "has no move 9"},
           {"ring game.snake --move -1", "has no move -1"},
           {"ring game.snake --from 3 --to 2", "--from 3 comes after --to 2"},
           {"ring game.snake --move 1 --to 2", "--move"},
           {"ring game.snake --json game.snake", "the game file"},
           {"ring --beside mine.cpp --html mine.cpp", "the variant's code"},
           {"ring --html same --json same", "--html"}}) {
    EXPECT_EQ(run("snake-trace trace " + arguments), 2) << arguments;
    expect_one_line(cause);
  }
  EXPECT_EQ(read("mine.cpp"), "// my work\n");
}

TEST_F(Command, ShowsTheCompilersErrorsAndKeepsTheOldPage) {
  write("broken.cpp", "int broken = ;\n");
  ASSERT_EQ(run("snake-trace trace ring game.snake --move 1 --html page.html"), 0) << err_;
  const std::string old = read("page.html");
  EXPECT_EQ(run("snake-trace trace broken.cpp --html page.html"), 1);
  EXPECT_THAT(err_, HasSubstr("broken.cpp:1"));
  EXPECT_EQ(read("page.html"), old);
}

TEST_F(Command, SaysWhatToDoWithoutAWorkingDebugger) {
  EXPECT_EQ(shell(R"(PATH=/nowhere "$BIN"/snake-trace trace ring --html page.html)"), 1);
  expect_one_line("gdb or lldb was not found. Install");

  write("gdb", "#!/bin/sh\necho 'warning: ptrace: Operation not permitted'\n");
  EXPECT_EQ(shell(R"(chmod +x gdb; "$BIN"/snake-trace trace ring --debugger ./gdb --html a.html)"),
            1);
  EXPECT_THAT(err_, ContainsRegex("gdb may not attach.*(SYS_PTRACE|DevToolsSecurity)"));
}

TEST_F(Command, DebugChecksFirstAndStopsInTheMoveThatWentWrong) {
  write("traced.cpp", source("variants/mistakes/drops-the-body.cpp"));
  const std::string debug = R"(printf 'bt\nprint target\n' | "$BIN"/snake-trace debug traced.cpp)";
  shell(debug);
  EXPECT_THAT(out_, HasSubstr("Checking traced.cpp first"));
  EXPECT_THAT(out_, ContainsRegex("#0[^\n]*ListSnake::grow_to"));
  EXPECT_THAT(out_, ContainsRegex("x = 1,[[:space:]]+y = 0"));
  shell(debug);
  EXPECT_THAT(out_, Not(HasSubstr("Checking")));
  EXPECT_THAT(out_, ContainsRegex("#0[^\n]*ListSnake::grow_to"));
}

TEST_F(Command, DebugRunsOnToTheSanitizersReport) {
  if (!SNAKE_HAS_SANITIZERS || !has_program("gdb")) {
    GTEST_SKIP() << "it needs gdb and the sanitizers";
  }
  shell(R"(printf 'bt\ncontinue\n' |
           "$BIN"/snake-trace debug "$SOURCE"/variants/mistakes/bad-ending.cpp game.snake)");
  EXPECT_THAT(out_, ContainsRegex("#0[^#]*~ListSnake[^#]*bad-ending.cpp:2[45]"));
  EXPECT_THAT(err_, HasSubstr("heap-use-after-free"));
}

}  // namespace
}  // namespace snake
