// ./run gradescope: the zip is unpacked, set up and run as the service would.
#include <unistd.h>

#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Gradescope : public Grader {
 protected:
  void write_exercise() {
    put("lab/exercise.json", std::string(R"({"format": 2, "title": "t", "files": ["given.h"], )") +
                                 kStagesJson + R"(, "tests": 40}})");
    put("lab/hidden/secret-name.snake",
        "title: secret\nsize: 33x2\nsnake: 30,0\nfood: none\nmoves: R");
    put("lab/given.h", "const int no_width = 0;\n");
    write_starter("lab/starter.cpp", "/* the lab's own starter */");
    write_starter("lab/answer.cpp", "/* the model answer */");
  }

  std::string seed_after(const std::string& flags) {
    EXPECT_EQ(run("snake-course gradescope lab --out grader.zip " + flags), 0) << err_;
    const std::string said = err_;
    EXPECT_EQ(shell("unzip -p grader.zip seed | tr -d '\\n'"), 0);
    EXPECT_THAT(said, HasSubstr("The seed is " + out_));
    return out_;
  }

  void unpack_and_set_up() {
    ASSERT_EQ(seed_after("--seed 987654321"), "987654321");
    ASSERT_EQ(shell("unzip grader.zip -d source"), 0);
    EXPECT_THAT(out_, Not(ContainsRegex("answer|project/tests|mistakes")));
    setenv("CCACHE_BASEDIR", std::filesystem::absolute("source/project").c_str(), 1);
    ASSERT_EQ(shell("cd source/project && cmake --preset play -DSNAKE_WERROR=ON"), 0) << err_;
    ASSERT_EQ(shell("source/setup.sh && cp source/run_autograder . && mkdir submission"), 0)
        << err_;
  }

  void run_the_autograder(const std::string& before = "") {
    EXPECT_EQ(shell(before + "./run_autograder"), 0) << err_;
    results_ = nlohmann::json::parse(read("results/results.json"));
  }

  // All that Gradescope shows a student before marks are published.
  std::string shown_at_once() const {
    std::string text = results_.at("output");
    for (const nlohmann::json& test : results_.at("tests")) {
      text += test.value("visibility", "visible") == "visible" ? test.dump() : "";
    }
    return text;
  }

  void expect_the_mark_of_grade() {
    ASSERT_EQ(shell("rm -rf class && mkdir class && cp -R submission class/ann"), 0);
    ASSERT_EQ(grade("class --exercise lab --seed 987654321 --csv marks.csv"), 0) << err_;
    EXPECT_EQ(score(), std::stod(read_table("marks.csv").begin()->second.at("score")));
  }

  void expect_no_mark(const std::string& message) const {
    EXPECT_THAT(shown_at_once(), HasSubstr(message));
    EXPECT_THAT(results_.dump(), Not(HasSubstr("score")));
  }
};

TEST_F(Gradescope, ChoosesASeedAndKeepsIt) {
  write_exercise();
  const std::string first = seed_after("");
  EXPECT_NE(first, "1");
  EXPECT_EQ(seed_after(""), first);
  EXPECT_EQ(seed_after("--seed 5"), "5");
  EXPECT_EQ(seed_after(""), "5");
}

TEST_F(Gradescope, ReplacesNoOtherAutograder) {
  write_exercise();
  put("run_autograder", "#!/bin/sh\n");
  ASSERT_EQ(shell("zip other.zip run_autograder"), 0);
  const std::string before = read("other.zip");
  EXPECT_EQ(run("snake-course gradescope lab --out other.zip"), 2);
  expect_one_line("other.zip");
  EXPECT_EQ(read("other.zip"), before);
}

// One test, because setting up builds the project a second time.
TEST_F(Gradescope, MarksASubmissionAndKeepsHiddenGamesHidden) {
  write_exercise();
  ASSERT_NO_FATAL_FAILURE(unpack_and_set_up());
  run_the_autograder();
  EXPECT_THAT(shown_at_once(), HasSubstr("no source file"));

  // The student hands in the unchanged starter too, but not the header that they were given.
  std::filesystem::copy("lab/starter.cpp", "submission/starter.cpp");
  write_starter("submission/mine.cpp",
                "\n#include \"given.h\"\nif (arena().width() == no_width) { return; }");
  run_the_autograder();
  EXPECT_EQ(score(), 100);
  expect_the_mark_of_grade();
  const std::string when_right = shown_at_once();

  write_starter("submission/mine.cpp",
                R"(if (arena().width() == 33) { std::printf("%d,0", 31); return; })");
  run_the_autograder();
  EXPECT_EQ(score(), 60);
  EXPECT_EQ(shown_at_once(), when_right);
  EXPECT_THAT(output_of("tests"), HasSubstr("hidden game"));
  EXPECT_THAT(results_.dump() + out_, Not(ContainsRegex("secret|31,0|33x2")));

  // It fails, so that there is feedback, unless it is root or can read what it must not.
  std::string can_read = "getuid() != 0";
  for (const char* file :
       {"source/seed", "source/exercise/hidden/secret-name.snake", "results/results.json"}) {
    can_read +=
        fmt::format(R"( && access("{}", R_OK) != 0)", std::filesystem::absolute(file).string());
  }
  write_starter("submission/mine.cpp",
                fmt::format("if ({}) {{ return; }}", geteuid() == 0 ? can_read : "true"));
  run_the_autograder();
  EXPECT_LT(score(), 60);
  EXPECT_THAT(results_.dump(), Not(ContainsRegex("\\./run|snake-trace|987654321")));

  fake_tool("timeout", "exit 124");
  run_the_autograder(with_tools());
  expect_no_mark("ran out of time");
  run_the_autograder("ulimit -v 4000000; ");
  expect_no_mark("not your fault");
}

}  // namespace
}  // namespace snake
