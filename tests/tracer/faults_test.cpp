// From a failure to its cause.
#include <algorithm>

#include "tests/tracer/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct Failing {
  std::string name;
  std::string ending;
  std::string sentence;  // a regular expression
  std::string cause;     // the faulty line, which the trace must step through
  std::string last_line{};
  std::string right_file{};  // what `edits` break; without it, the name is a shipped mistake
  std::vector<std::pair<std::string, std::string>> edits{};
};

const std::string kList = "tests/grader/answers/beginners-linked-list.txt";
const std::string kRing = "tests/grader/answers/beginners-growing-ring.txt";

const std::vector<Failing> kFailing{
    {"bad-ending", "crash", "`node` points at A, which line 26 freed", "delete node",
     "node = node->next"},
    {"crumples", "finished", "Wrong answer after move 1: segments", "body_[i] = body_[i - 1]"},
    {"dies-when-long", "finished", "`~Node` calls itself, 6 calls deep", "delete next"},
    {"drops-the-body", "finished", "points at B itself.*A is lost: after line 59",
     "head_->prev = node"},
    {"favourite-places", "finished", "over many foods", "index = (index + 1)"},
    {"fine-at-first", "finished", "Wrong answer after move .: segments", "? slot : 0"},
    {"freezes", "hang", "`taken` stays true", "taken = true"},
    {"ghost", "finished", "says empty and should say body", "Tile at(", "return map_[cell]"},
    {"grows-heavy", "finished", "Leak.*is lost: after line 53", "*link = nullptr"},
    {"hidden-food", "finished", "choose_food.. chose .* is body", "map_[cell] == Tile::empty"},
    {"holes-after-meals", "finished", "says empty and should say", "grid_[*old_tail_]"},
    {"loses-its-head", "finished", "says empty and should say body", "grid_[body_.back()]"},
    {"points-at-itself", "hang", "points at B itself.*A is lost", "node->next = head_",
     "node != nullptr"},
    {"too-few-foods", "finished", "comes more than once", "std::swap"},
    {"vanishes", "finished", "gives nothing", "tail_ = node->next"},
    {"wrong-tail", "finished", "does not point back", "last->next = head_"},
    // clang-format off
    {"unset-link", "crash", "Nothing has given `next` of node . a value", "new Node", "v.push_back",
     kList, {{"n->next = NULL;\n", "\n"}}},
    {"tracked-unset-link", "crash", "`n` was never set", "new Node", "v.push_back",
     kList, {{"n->next = NULL;\n", "\n"}, {"Node* next;", "Tracked<Node*> next;"}}},
    {"cycle", "hang", "There is a cycle: following `next`", "last->next = n; last = n", "n != NULL",
     kList, {{"n->next = NULL; last = n;", "last = n;"}}},
    {"one-cell-slip", "finished", "gives nothing", "first = first->next", "",
     kList, {{"if (first != last) {", "{"}}},
    {"food-not-cleared", "finished", "says food and should say empty", "n->cell = c", "",
     kList, {{"    map[c] = Tile::empty;\n", ""}}},
    {"tail-first", "finished", "the order is reversed[^A-Z]*$", "return vector<Cell>(v)", "",
     kList, {{"v.rbegin(), v.rend()", "v"}}},
    {"no-brackets", "crash", "needs `delete\\[\\]`", "new Cell[cap]", "delete a",
     kRing, {{"delete[] a;", "delete a;"}}},
    {"fixed-400", "finished", "Wrong answer before any move", "a[(start + n) % cap] = c", "",
     kRing, {{"cap = 4;", "cap = 400;"}, {"if (n == cap) enlarge();", ""}}},
    {"forward-shift", "finished", "after move 1", "cells_[i] = cells_[i - 1]", "",
     "variants/array/snake.cpp", {{"i = length_ - 1; i > 0; --i", "i = 1; i < length_; ++i"}}},
    {"singly-wrong-order", "finished", "does not end.*points at B itself.*A is lost", "head_ = node",
     "", "variants/singly/snake.cpp",
     {{"last->next = node;\n    move_to(target);", "head_ = node;\n    node->next = head_;"}}},
    // clang-format on
};

class CheckersCommand : public Tracer, public testing::WithParamInterface<Failing> {};

TEST_P(CheckersCommand, ShowsTheCause) {
  const Failing& failing = GetParam();
  if (!SNAKE_HAS_SANITIZERS) {
    GTEST_SKIP() << "there are no sanitizers";
  }
  // Under a name of its own, so that no other test's saved game is replaced.
  const std::string copy = "traced-" + failing.name + ".cpp";
  const bool is_shipped = failing.right_file.empty();
  std::string code =
      source(is_shipped ? "variants/mistakes/" + failing.name + ".cpp" : failing.right_file);
  if (code.empty() && has(failing.right_file, "answers")) {
    GTEST_SKIP() << "the model answers have been removed";
  }
  for (const auto& [old, fresh] : failing.edits) {
    code = replace_all(code, old, fresh);
  }
  write(copy, code);
  write("stages.json", R"({"title": "t", "stages": {"move": 1, "grow": 1, "collide": 1,
                           "food": 1, "full-board": 1, "memory": 1}})");
  ASSERT_EQ(run("snake-check " + copy + " --exercise stages.json --jobs 1"), 1) << err_;
  const std::string arguments(after(lines_of(out_).back(), " trace "));
  ASSERT_THAT(arguments, HasSubstr("--move")) << out_;

  // The debuggers differ most in how they meet a crash or a hang.
  ASSERT_NO_FATAL_FAILURE(is_shipped && failing.ending != "finished" ? trace_with_both(arguments)
                                                                     : trace(arguments));
  EXPECT_EQ(trace_["ending"], failing.ending);
  EXPECT_THAT(sentence(), ContainsRegex(failing.sentence));
  EXPECT_THAT(code_of(last()), HasSubstr(failing.last_line));
  const Json& steps = trace_["steps"];
  EXPECT_TRUE(std::any_of(steps.begin(), steps.end(),
                          [&](const Json& step) { return has(code_of(step), failing.cause); }));
}

INSTANTIATE_TEST_SUITE_P(Tracer, CheckersCommand, testing::ValuesIn(kFailing),
                         [](const auto& row) { return replace_all(row.param.name, "-", "_"); });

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
