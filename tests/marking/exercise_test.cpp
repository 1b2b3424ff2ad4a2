// Reading an exercise: the one that was meant, whole, or a refusal with the remedy.
#include "exercise/exercise.hpp"

#include "support/error.hpp"
#include "tests/support/scratch.hpp"

namespace snake::grader {
namespace {

using testing::HasSubstr;

class Exercises : public Scratch {
 protected:
  static void make(const std::string& folder, const std::string& keys = R"("format": 2,)",
                   const std::string& more_stages = "") {
    fs::create_directories(folder + "/hidden");
    write(folder + "/exercise.json",
          fmt::format(R"({{{} "title": "Mine", "stages": {{"move": 1, "grow": 1, "collide": 1,
                         "food": 1, "full-board": 1, "memory": 1{}}}}})",
                      keys, more_stages));
  }

  static std::string refusal_of(const std::string& name) {
    try {
      load_exercise(name);
    } catch (const InputError& error) {
      return error.what();
    }
    return "it was accepted";
  }
};

TEST_F(Exercises, ANameThatCanMeanTwoIsRefusedWithBothSpellings) {
  make("linked-list");
  EXPECT_THAT(refusal_of("linked-list"), HasSubstr("./linked-list"));
  EXPECT_THAT(refusal_of("linked-list"), HasSubstr("docs/exercises/linked-list"));
  EXPECT_EQ(load_exercise("./linked-list").scheme.title, "Mine");
}

TEST_F(Exercises, AFolderMustNameItsFormat) {
  make("mine", "");
  EXPECT_THAT(refusal_of("mine"), HasSubstr(R"(Add "format": 2)"));
}

TEST_F(Exercises, AGameWithAWarningIsRefused) {
  make("mine", R"("format": 2,)", R"(, "tests": 5)");
  write("mine/hidden/one.snake", "board:\n>>@.*.\n......\nmoves: R2\n");
  EXPECT_TRUE(load_exercise("mine").scheme.games.at(0).is_hidden);
  write("mine/hidden/one.snake", "board:\n>>@.*.\n......\nwin-length: 2\n");
  EXPECT_THAT(refusal_of("mine"), HasSubstr("must have no warning"));
}

TEST_F(Exercises, TheAnswerCannotBeListedForStudents) {
  make("mine", R"("format": 2, "files": ["notes.txt"],)");
  write("mine/answer.cpp", "// the answer\n");
  fs::create_symlink("answer.cpp", "mine/notes.txt");
  EXPECT_THAT(refusal_of("mine"), HasSubstr("not for students"));
}

TEST_F(Exercises, FilesOfFormatOneOpenWhole) {
  for (const std::string name : {"linked-list", "growing-ring", "two-bits"}) {
    const Scheme scheme =
        load_exercise(SNAKE_SOURCE_DIR "/tests/grader/format-1/" + name + ".json").scheme;
    double total = 0;
    for (const auto& [stage, weight] : scheme.weights) {
      EXPECT_GE(scheme.least_per_fault, weight) << name;
      total += weight;
    }
    for (const Bound& bound : scheme.bounds) {
      total += bound.weight;
    }
    EXPECT_EQ(total, 100) << name;
    EXPECT_TRUE(scheme.has_condition_on(Measure::bytes_per_segment)) << name;
  }
}

}  // namespace
}  // namespace snake::grader
