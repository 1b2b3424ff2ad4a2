// ./run gradescope: the zip is unpacked, set up and run as the service would.
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

class Gradescope : public Grader {
 protected:
  void unpack_and_set_up() {
    put("lab/exercise.json",
        std::string(R"({"format": 2, "title": "t", )") + kStagesJson + R"(, "tests": 40}})");
    put("lab/hidden/secret-name.snake",
        "title: secret\nsize: 33x2\nsnake: 30,0\nfood: none\nmoves: R");
    put("lab/answer.cpp", "the model answer");
    ASSERT_EQ(run("snake-check gradescope lab --seed 5 --out grader.zip"), 0) << err_;
    ASSERT_EQ(shell("unzip grader.zip -d source"), 0);
    EXPECT_THAT(out_, Not(testing::ContainsRegex("answer|project/tests|mistakes")));
    EXPECT_EQ(read("source/seed"), "5\n");
    unsetenv("CMAKE_GENERATOR");
    setenv("CCACHE_BASEDIR", std::filesystem::absolute("source/project").c_str(), 1);
    ASSERT_EQ(shell("cd source/project && cmake --preset play -DSNAKE_WERROR=ON"), 0) << err_;
    ASSERT_EQ(shell("source/setup.sh && cp source/run_autograder . && mkdir submission"), 0)
        << err_;
  }

  void run_the_autograder() {
    EXPECT_EQ(shell("./run_autograder"), 0);
    load_results("results/results.json");
  }
};

TEST_F(Gradescope, MarksASubmissionAndKeepsHiddenGamesHidden) {
  if (!has_program("unzip")) {
    GTEST_SKIP() << "unzip is not installed";
  }
  ASSERT_NO_FATAL_FAILURE(unpack_and_set_up());
  run_the_autograder();
  EXPECT_THAT(results_["output"].get<std::string>(), HasSubstr("no source file"));

  write_starter("submission/snake.cpp",
                R"(if (arena().width() == 33) { std::printf("%d,0", 31); return; })");
  run_the_autograder();
  EXPECT_EQ(score(), 60);
  EXPECT_THAT(output_of("tests"), HasSubstr("a hidden game"));
  EXPECT_THAT(read("results/results.json") + out_, Not(testing::ContainsRegex("secret|31,0|33x2")));

  if (SNAKE_HAS_SANITIZERS) {
    EXPECT_NE(shell("ulimit -v 4000000; ./run_autograder"), 0);
    EXPECT_FALSE(std::filesystem::exists("results/results.json"));
  }
}

}  // namespace
}  // namespace snake
