// A trace tells the truth about every structure of a first course.
#include <algorithm>
#include <cstdlib>

#include "tests/tracer/fixture.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

class Structures : public Tracer {
 protected:
  void SetUp() override {
    Tracer::SetUp();
    write("meal.snake", source("tests/tracer/inputs/meal.snake"));
  }

  void expect_nothing_wrong() const {
    EXPECT_EQ(trace_["fault"], nullptr) << sentence();
    EXPECT_EQ(last()["call"], "destructor");
    EXPECT_THAT(sentence(), AllOf(HasSubstr("No fault showed"), Not(HasSubstr("cycle"))));
    for (const Json& step : trace_["steps"]) {
      ASSERT_EQ(labels_that_are("lost", step), "") << code_of(step);
      for (const Json& cycle : step["cycles"]) {
        ASSERT_TRUE(cycle.contains("harmless")) << code_of(step);
      }
    }
    for (const Json& move : trace_["moves"]) {
      EXPECT_EQ(move["reported"], move["after"]["snake"]);
    }
  }

  // The object that a variable of the step is, or points at.
  static const Json& object_of(const Json& step, const Json& value) {
    return step["objects"].at(value.value("to", value.value("is", "")));
  }
};

// Every variant, baseline and model answer. Someone may have removed the answers.
std::vector<std::string> right_files() {
  std::vector<std::string> files;
  for (const char* name : {"array", "singly", "doubly", "ring", "starter"}) {
    files.push_back(fmt::format("variants/{}/snake.cpp", name));
  }
  for (const std::string folder : {"bench/baselines/", "tests/grader/answers/"}) {
    std::error_code missing;
    for (const fs::path& file : fs::directory_iterator(SNAKE_SOURCE_DIR "/" + folder, missing)) {
      // The baseline "empty" stores no snake.
      if (file.has_extension() && file.extension() != ".hpp" && file.stem() != "empty") {
        files.push_back(folder + file.filename().string());
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

class RightCode : public Structures, public testing::WithParamInterface<std::string> {};

TEST_P(RightCode, LosesNoNodeInAnyStep) {
  const bool is_text = GetParam().ends_with(".txt");
  write("answer.cpp", source(GetParam()));
  ASSERT_NO_FATAL_FAILURE(
      trace((is_text ? "answer.cpp" : "\"$SOURCE\"/" + GetParam()) + " meal.snake"));
  expect_nothing_wrong();
}

INSTANTIATE_TEST_SUITE_P(Tracer, RightCode, testing::ValuesIn(right_files()), [](const auto& row) {
  const fs::path file = row.param;
  return replace_all((file.stem() == "snake" ? file.parent_path() : file).stem().string(), "-",
                     "_");
});

TEST_F(Structures, LinksMayHaveTheTypeOfABaseClass) {
  ASSERT_NO_FATAL_FAILURE(trace_with_each(input("derived-node.cpp") + " meal.snake"));
  expect_nothing_wrong();
  const Json& step = step_at("Node* n = tail_;");
  const Json& second = object_of(step, object_of(step, step["members"]["tail_"])["fields"]["next"]);
  EXPECT_EQ(second["type"], "Node");
  EXPECT_EQ(second["fields"]["cell"], "2,1");
}

TEST_F(Structures, APointerThatIsBeingReturnedIsNotLost) {
  ASSERT_NO_FATAL_FAILURE(trace(input("search-tree.cpp") + " meal.snake"));
  expect_nothing_wrong();
}

TEST_F(Structures, AHelperClassThatIsAMemberIsOneObject) {
  input("Queue.h");
  input("Queue.cpp");
  ASSERT_NO_FATAL_FAILURE(trace_with_each(input("member-queue.cpp") + " meal.snake"));
  expect_nothing_wrong();
  EXPECT_EQ(step_at("dummy->next = n->next")["locals"]["this"], Json({{"variable", "body_"}}));
  for (const Json& step : trace_["steps"]) {
    for (const Json& object : step["objects"]) {
      ASSERT_THAT(object["type"].get<std::string>(), Not(HasSubstr("Queue"))) << code_of(step);
    }
  }
}

TEST_F(Structures, BitFieldsAndUnionsAreShown) {
  ASSERT_NO_FATAL_FAILURE(trace_with_each(input("union-and-bits.cpp") + " meal.snake"));
  expect_nothing_wrong();
  const Json& step = step_at("Node* n = tail_;");
  const Json& node = object_of(step, step["members"]["head_"]);
  EXPECT_EQ(node["fields"], Json::parse(R"({"cell": "3,1", "next": null, "age": 5, "lap": 17,
                                            "weight": 7, "letter": 7})"));
  EXPECT_EQ(node["unions"], Json::parse(R"([["weight", "letter"]])"));
}

TEST_F(Structures, TheStandardContainersShowTheirContents) {
  ASSERT_NO_FATAL_FAILURE(trace_with_each(input("containers.cpp") + " meal.snake --move 2"));
  const Json& members = last()["members"];
  const auto values = [&](const char* name) {
    Json found = Json::array();
    for (const Json& slot : object_of(last(), members[name])["slots"]) {
      found.push_back(slot[1]);
    }
    return found;
  };
  EXPECT_EQ(members["moves"], 2) << "a base class's member";
  EXPECT_EQ(values("set").dump(), "[-5,-4]");
  EXPECT_EQ(values("map").dump(), R"(["4: 4,1","5: 5,1"])");
  EXPECT_THAT(values("hashed_set"), UnorderedElementsAre(4, 5));
  EXPECT_THAT(values("hashed_map"), UnorderedElementsAre("4: 'b'", "5: 'c'"));
  EXPECT_EQ(values("heap").dump(), "[5,4]");
  EXPECT_EQ(members["last"], "5,1");
  EXPECT_EQ(members["never"], "nullopt");
  EXPECT_EQ(members["pair.first"], 5);
  EXPECT_EQ(members["pair.second"], true);
  EXPECT_EQ(members["text"], R"("RR")");
  EXPECT_EQ(members["long_text"], R"("more than fits in the string itself")");
  EXPECT_EQ(values("bits").dump(), "[false,false,false,false,true,true]");
  EXPECT_EQ(values("flags"), values("bits"));
}

TEST_F(Structures, AMissingDestructorIsCalledThat) {
  ASSERT_NO_FATAL_FAILURE(trace(input("no-destructor.cpp") + " meal.snake"));
  EXPECT_EQ(trace_["fault"], "leak");
  EXPECT_THAT(sentence(), HasSubstr("`MySnake` has no destructor, so nothing frees A, B, C and D"));
  EXPECT_THAT(sentence(), Not(HasSubstr("after line")));
}

TEST_F(Structures, ALostNodeIsLostFromTheLineThatLostIt) {
  ASSERT_NO_FATAL_FAILURE(
      trace(R"("$SOURCE"/variants/mistakes/grows-heavy.cpp meal.snake --move 1)"));
  const Json& steps = trace_["steps"];
  const auto is_whole = [](const Json& step) { return labels_that_are("lost", step).empty(); };
  const auto first = std::find_if_not(steps.begin(), steps.end(), is_whole);
  ASSERT_TRUE(first != steps.begin() && first != steps.end());
  EXPECT_THAT(code_of(first[-1]), HasSubstr("*link = nullptr"));
  EXPECT_TRUE(std::none_of(first, steps.end(), is_whole));
  EXPECT_THAT(sentence(), AllOf(HasSubstr("This game leaks"), Not(HasSubstr("No fault"))));
}

TEST_F(Structures, CodeThatFailsLaterIsNotCalledRight) {
  ASSERT_NO_FATAL_FAILURE(
      trace(R"("$SOURCE"/variants/mistakes/drops-the-body.cpp meal.snake --move 1)"));
  EXPECT_EQ(sentence(), "This game has a wrong answer later, in move 2. To see it, use --move 2.");
}

// .ci/run names a gdb that is newer than Debian's.
TEST_F(Structures, ACurrentGdbFindsTheLineThatCrashes) {
  if (std::getenv("SNAKE_CURRENT_GDB") == nullptr || !SNAKE_HAS_SANITIZERS) {
    GTEST_SKIP() << "it needs SNAKE_CURRENT_GDB and the sanitizers";
  }
  ASSERT_NO_FATAL_FAILURE(
      trace_with_each(R"("$SOURCE"/variants/mistakes/bad-ending.cpp meal.snake)"));
  EXPECT_THAT(code_of(last()), HasSubstr("node = node->next"));
}

TEST_F(Structures, ATraceWithoutStepsIsAnError) {
  write("nothing.cpp", R"(#include "core/variant.hpp"
#line 1 "elsewhere.cpp"
)" + source("variants/array/snake.cpp"));
  EXPECT_EQ(run("snake-trace trace nothing.cpp meal.snake --html page.html"), 1);
  expect_one_line("has no steps");
  EXPECT_FALSE(fs::exists("page.html"));
}

}  // namespace
}  // namespace snake
