// From a failure to its cause.
#include <algorithm>

#include "tests/tracer/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct Failing {
  std::string file;
  std::string ending;
  std::string sentence;  // a regular expression
  std::string cause;     // the faulty line, which the trace must step through
  std::string last_line{};
};

const std::string kMistakes = "variants/mistakes/";

const std::vector<Failing> kFailing{
    {kMistakes + "bad-ending.cpp", "crash", "`node` points at A, which line 26 freed",
     "delete node", "node = node->next"},
    {kMistakes + "crumples.cpp", "finished", "Wrong answer after move 1: segments",
     "body_[i] = body_[i - 1]"},
    {kMistakes + "dies-when-long.cpp", "finished", "`~Node` calls itself, 6 calls deep",
     "delete next"},
    {kMistakes + "drops-the-body.cpp", "finished", "points at B itself.*A is lost: after line 59",
     "head_->prev = node"},
    {kMistakes + "favourite-places.cpp", "finished", "over many foods", "index = (index + 1)"},
    {kMistakes + "fine-at-first.cpp", "finished", "Wrong answer after move .: segments",
     "? slot : 0"},
    {kMistakes + "freezes.cpp", "hang", "`taken` stays true", "taken = true", "while (taken)"},
    {kMistakes + "ghost.cpp", "finished", "says empty and should say body", "Tile at(",
     "return map_[cell]"},
    {kMistakes + "grows-heavy.cpp", "finished", "Leak.*is lost: after line 53", "*link = nullptr"},
    {kMistakes + "hidden-food.cpp", "finished", "choose_food.. chose .* is body",
     "map_[cell] == Tile::empty"},
    {kMistakes + "holes-after-meals.cpp", "finished", "says empty and should say",
     "grid_[*old_tail_]"},
    {kMistakes + "loses-its-head.cpp", "finished", "says empty and should say body",
     "grid_[body_.back()]"},
    {kMistakes + "points-at-itself.cpp", "hang", "points at B itself.*A is lost",
     "node->next = head_", "node != nullptr"},
    {kMistakes + "too-few-foods.cpp", "finished", "comes more than once", "std::swap"},
    {kMistakes + "vanishes.cpp", "finished", "gives nothing", "tail_ = node->next"},
    {kMistakes + "wrong-tail.cpp", "finished", "does not point back", "last->next = head_"},
};

class CheckersCommand : public Tracer, public testing::WithParamInterface<Failing> {};

TEST_P(CheckersCommand, ShowsTheCause) {
  const Failing& failing = GetParam();
  if (!SNAKE_HAS_SANITIZERS) {
    GTEST_SKIP() << "there are no sanitizers";
  }
  // Under a name of its own, so that no other test's saved game is replaced.
  const std::string copy = "traced-" + std::filesystem::path(failing.file).filename().string();
  write(copy, source(failing.file));
  write("stages.json", R"({"title": "t", "stages": {"move": 1, "grow": 1, "collide": 1,
                           "food": 1, "full-board": 1, "memory": 1}})");
  ASSERT_EQ(run("snake-check check " + copy + " --exercise stages.json --timing"), 1) << err_;
  const std::string arguments(after(lines_of(out_).back(), "run trace "));
  ASSERT_THAT(arguments, HasSubstr("--move")) << out_;

  const bool is_shipped = failing.file.starts_with(kMistakes);
  ASSERT_NO_FATAL_FAILURE(is_shipped ? trace_with_both(arguments) : trace(arguments));
  EXPECT_EQ(trace_["ending"], failing.ending);
  EXPECT_THAT(sentence(), ContainsRegex(failing.sentence));
  EXPECT_THAT(code_of(last()), HasSubstr(failing.last_line));
  const Json& steps = trace_["steps"];
  EXPECT_TRUE(std::any_of(steps.begin(), steps.end(),
                          [&](const Json& step) { return has(code_of(step), failing.cause); }));
}

INSTANTIATE_TEST_SUITE_P(Tracer, CheckersCommand, testing::ValuesIn(kFailing), [](const auto& row) {
  return replace_all(std::filesystem::path(row.param.file).stem().string(), "-", "_");
});

using Faults = Tracer;

TEST_F(Faults, EndlessOutputEndsAtItsLoop) {
  edit("variants/ring/snake.cpp", "tail_ = after(tail_);",
       "while (capacity_ > 0) {\n__builtin_printf(\"%9999d\", 1);\n}");
  ASSERT_NO_FATAL_FAILURE(trace("edited.cpp game.snake --html page.html"));
  EXPECT_EQ(trace_["ending"], "hang");
  EXPECT_THAT(code_of(last()), HasSubstr("while (capacity_ > 0)"));
  EXPECT_THAT(sentence(), HasSubstr("It prints without end"));
  EXPECT_LT(step_at("printf")["printed"].get<std::string>().size(), 500);
}

TEST_F(Faults, EndlessRecursionEndsWhereTheStackOverflows) {
  if (!SNAKE_HAS_SANITIZERS) {
    GTEST_SKIP() << "there are no sanitizers";
  }
  edit("variants/ring/snake.cpp", "tail_ = after(tail_);", "move_to(target);");
  ASSERT_NO_FATAL_FAILURE(trace("edited.cpp game.snake"));
  EXPECT_EQ(trace_["ending"], "crash");
  EXPECT_EQ(last()["function"], "move_to");
  EXPECT_EQ(last()["skipped"], true);
  EXPECT_GT(last()["stack"][1]["omitted"], 100);
  EXPECT_THAT(sentence(), HasSubstr("`move_to` calls itself"));
}

TEST_F(Faults, AnIndexOutOfRangeIsShownWithTheArraysSize) {
  edit("variants/ring/snake.cpp", "head_ = after(head_);", "head_ += 50;");
  ASSERT_NO_FATAL_FAILURE(trace("edited.cpp game.snake --move 3"));
  EXPECT_THAT(err_, HasSubstr("The first fault is in move 1"));
  EXPECT_EQ(trace_["ending"], "crash");
  EXPECT_THAT(code_of(last()), HasSubstr("ring_[head_] = target"));
  if (SNAKE_HAS_SANITIZERS) {
    EXPECT_THAT(sentence(), ContainsRegex("`ring_` has 48 slots.*`head_` is 54"));
  }
}

TEST_F(Faults, ANullPointerIsNamed) {
  edit("variants/singly/snake.cpp", "node->cell = last->cell;", "node->cell = last->next->cell;");
  ASSERT_NO_FATAL_FAILURE(trace("edited.cpp game.snake"));
  EXPECT_EQ(trace_["ending"], "crash");
  EXPECT_THAT(code_of(last()), HasSubstr("last->next->cell"));
  if (SNAKE_HAS_SANITIZERS) {
    EXPECT_THAT(sentence(), HasSubstr("`last->next` is null"));
  }
}

TEST_F(Faults, NodesThatWereLostBeforeTheTraceAreShown) {
  ASSERT_NO_FATAL_FAILURE(
      trace(R"("$SOURCE"/variants/mistakes/grows-heavy.cpp game.snake --move 4)"));
  EXPECT_EQ(labels_that_are("lost", trace_["steps"][0]).size(), 3);
  EXPECT_EQ(labels_that_are("lost", last()).size(), 4);
}

}  // namespace
}  // namespace snake
