// The exercises, ./run grade and ./run gradescope, as a lecturer meets them.
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Exercises : public Grader, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    Grader::SetUp();
    if (!has_program("valgrind")) {
      GTEST_SKIP() << "valgrind is not installed, and timed bounds would make a timed test";
    }
  }
};

TEST_P(Exercises, ModelAnswerEarnsFullMarks) {
  const std::string answer = fmt::format("tests/grader/answers/{}.cpp", GetParam());
  if (!fs::exists(fs::path(SNAKE_SOURCE_DIR) / answer)) {
    GTEST_SKIP() << "the model answers have been removed";
  }
  EXPECT_EQ(check(fmt::format(R"("$SOURCE"/{} --exercise {} --seed 7)", answer, GetParam())), 0)
      << out_;
}

TEST_P(Exercises, StarterEarnsUnderHalf) {
  EXPECT_EQ(check("starter --exercise " + GetParam()), 1);
  double most = 0;
  for (const nlohmann::json& test : results_["tests"]) {
    most += test["max_score"].get<double>();
  }
  EXPECT_GT(score(), 0);
  EXPECT_LT(score(), most / 2);
}

INSTANTIATE_TEST_SUITE_P(Shipped, Exercises,
                         testing::Values("linked-list", "growing-ring", "two-bits"));

TEST_F(Grader, PublishedRingIsNoAnswer) {
  EXPECT_EQ(check("ring --exercise growing-ring"), 1);
  EXPECT_THAT(output_of("one array that doubles"), HasSubstr("bytes a board cell: 9"));
  EXPECT_THAT(output_of("collision in O(1)"), testing::StartsWith("not met"));
}

TEST_F(Grader, GradesAFolderAndGoesOnAfterAnInterruption) {
  write_starter("class/=1+1/snake.cpp", "does not compile");
  write_starter("class/Zoë O'Neil, \"Z\"/work/snake.cpp");
  write("class/Zoë O'Neil, \"Z\"/work/._snake.cpp", "");
  write_starter("class/a $(touch injected).cpp", "for (;;) { getpid(); }",
                "void grow_to(Cell next) override");
  fs::create_directories("class/-empty");
  write("weights.json", R"({"title": "Mine", "stages": {"move": 1.5, "grow": 2, "collide": 3,
      "food": 4, "full-board": 0, "memory": 5}})");
  const std::string grade = R"("$BIN"/snake-check grade class --exercise weights.json --timing )"
                            "--csv marks.csv --seed 99";
  const std::string header =
      "submission,score,max_score,move,grow,collide,food,memory,problems\r\n";
  const std::string first_rows =
      "'-empty,0,15.5,0,0,0,0,0,no source file\r\n'=1+1,0,15.5,0,0,0,0,0,compile error\r\n";

  fs::create_directory("scratch");
  EXPECT_EQ(shell(fmt::format(R"(TMPDIR=scratch {} --jobs 1 &
      until grep -qs =1 marks.csv || ! kill -0 $!; do sleep 0.02; done
      kill $!; wait $!)",
                              grade)),
            130);
  EXPECT_THAT(err_, HasSubstr("Stopped with 2 of 4 graded"));
  EXPECT_EQ(read("marks.csv"), header + first_rows);
  EXPECT_TRUE(fs::is_empty("scratch"));

  EXPECT_EQ(shell(grade), 0) << err_;
  EXPECT_THAT(err_, HasSubstr("Grading 2 submissions"));
  EXPECT_THAT(err_, HasSubstr("[4/4]"));
  EXPECT_EQ(read("marks.csv"),
            "\xEF\xBB\xBF" + header + first_rows +
                "\"Zoë O'Neil, \"\"Z\"\"\",15.5,15.5,1.5,2,3,4,5,\r\n"
                "a $(touch injected).cpp,0,15.5,0,0,0,0,0,\"move: hang; grow: hang; collide: hang; "
                "food: hang; full-board: hang; memory: hang\"\r\n");
  EXPECT_FALSE(fs::exists("injected"));
  load_results("marks-feedback/=1+1/results.json");
  EXPECT_THAT(read("marks-feedback/=1+1/feedback.txt"), HasSubstr("snake.cpp:"));

  // A new file is graded again, and so is everything under another seed.
  write_starter("class/=1+1/snake.cpp", "still does not compile");
  EXPECT_EQ(shell(grade), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 1 submission,"));
  EXPECT_EQ(shell("rm -r class/Z* class/a*; " + grade + "9"), 0);
  EXPECT_THAT(err_, HasSubstr("Grading 2 submissions"));
}

// The autograder holds a checkout without the model answers. Building one is slow, so a student's
// commands are tried in the same one.
class FreshCheckout : public Grader {
 protected:
  int student(const std::string& arguments) { return shell("source/project/run " + arguments); }

  void unpack_and_set_up() {
    ASSERT_EQ(run("snake-check gradescope two-bits --seed 5 --out grader.zip"), 0) << err_;
    ASSERT_EQ(shell("unzip grader.zip -d source"), 0);
    EXPECT_THAT(out_, Not(HasSubstr("answers")));
    EXPECT_EQ(read("source/seed"), "5\n");
    unsetenv("CMAKE_GENERATOR");  // Make is the one that overlooks new folders
    ASSERT_EQ(shell("cd source/project && cmake --preset play -DCMAKE_CXX_FLAGS_RELEASE=-O0"), 0)
        << err_;
    ASSERT_EQ(shell("source/setup.sh && cp source/run_autograder . && mkdir submission"), 0)
        << err_;
  }

  void run_the_autograder() {
    EXPECT_EQ(shell("./run_autograder"), 0);
    load_results("results/results.json");
    EXPECT_THAT(results_["output"].get<std::string>(), HasSubstr("no source file"));
    write_starter("submission/snake.cpp");
    EXPECT_EQ(shell("./run_autograder"), 0);
    load_results("results/results.json");
    EXPECT_THAT(output_of("memory"), testing::StartsWith("passed"));
    EXPECT_THAT(output_of("two bits a segment"), HasSubstr("bytes a segment: 16"));
  }

  void make_variants() {
    ASSERT_EQ(student("new mine"), 0) << err_;
    const fs::path file = "source/project/variants/students/mine/snake.cpp";
    write(file, read(file) + "// my work\n");
    for (const char* name :
         {"mine", "ring", "starter", "check", "../up", "'a b'", "Mine", "''", "-x"}) {
      EXPECT_EQ(student(fmt::format("new {}", name)), 2) << name;
      expect_one_line("name");
    }
    EXPECT_THAT(read(file), HasSubstr("// my work"));
    ASSERT_EQ(student(R"(new faulty --from "$SOURCE"/tests/mistakes/crumples.cpp)"), 0);
    for (const char* name : {"broken", "by hand", "ring"}) {
      write_starter(fmt::format("source/project/variants/students/{}/snake.cpp", name), "oops");
    }
  }

  void play_and_race() {
    EXPECT_EQ(student("mine --headless --autopilot --size 4x4"), 0) << err_;
    EXPECT_THAT(out_, HasSubstr(R"("variant":"mine","status":"won")"));
    EXPECT_EQ(student("race --with mine --headless --autopilot --size 4x4"), 0) << err_;
    EXPECT_THAT(out_, HasSubstr(R"("variant":"mine","status":"won")"));
    EXPECT_EQ(student("report --with nobody"), 2);
    expect_one_line("nobody");
    EXPECT_EQ(student("broken --headless"), 1);
    EXPECT_THAT(err_, HasSubstr("broken/snake.cpp:"));
  }

  // The command that the checker prints shows the fault until it is mended.
  void replay_a_failure() {
    EXPECT_EQ(shell("cd source/project && ./run check faulty"), 1);
    EXPECT_THAT(out_, HasSubstr("./run faulty build/check/faulty/move.snake --xray"));
    EXPECT_EQ(student("faulty source/project/build/check/faulty/move.snake --headless"), 1);
    EXPECT_THAT(err_, HasSubstr("expected"));
    EXPECT_EQ(student("mine source/project/build/check/faulty/move.snake --headless"), 0) << err_;
  }

  void build_the_project() {
    fs::remove_all("source/project/variants/students/faulty");
    EXPECT_EQ(shell("cmake --build source/project/build --parallel 2"), 0) << err_;
  }
};

TEST_F(FreshCheckout, ServesGradescopeAndAStudent) {
  if (!has_program("unzip")) {
    GTEST_SKIP() << "unzip is not installed";
  }
  ASSERT_NO_FATAL_FAILURE(unpack_and_set_up());
  run_the_autograder();
  ASSERT_NO_FATAL_FAILURE(make_variants());
  play_and_race();
  replay_a_failure();
  build_the_project();
}

}  // namespace
}  // namespace snake
