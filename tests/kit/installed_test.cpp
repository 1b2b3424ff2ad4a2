// The programs as a package installs them, in a folder that is no checkout.
#include "support/files.hpp"
#include "support/text.hpp"
#include "tests/grader/fixture.hpp"

namespace snake {
namespace {

using testing::HasSubstr;
using testing::Not;

using Installed = Grader;

TEST_F(Installed, ChecksTracesAndGradesWithoutTheAnswers) {
  if (!fs::exists(SNAKE_BIN_DIR "/snake-trace")) {
    GTEST_SKIP() << "the target snake-programs has not been built";
  }
  ASSERT_EQ(shell("'" SNAKE_CMAKE "' --install \"$BIN/..\" --prefix first && mv first usr"), 0)
      << err_;
  EXPECT_THAT(out_, Not(testing::ContainsRegex("answer|/hidden/|snake-suite/tests|baselines")));
  const auto use = [&](const std::string& command) {
    return shell(R"(XDG_CACHE_HOME="$PWD/cache" PATH="$PWD/usr/bin:$PATH" )" + command);
  };
  // The title shows whose exercise is read, and the sandbox keeps the compiler out of the checkout.
  const std::string json = "usr/share/snake-suite/docs/exercises/linked-list/exercise.json";
  write(json, replace_all(read(json), R"("title": ")", R"("title": "Installed )"));
  write_starter("class/ann/snake.cpp", "if (body_.size() == 3) { return; }");
  EXPECT_EQ(use("snake-check class/ann/snake.cpp --exercise linked-list --confined"), 1) << err_;
  EXPECT_THAT(out_, HasSubstr(" of 100 for Installed "));
  EXPECT_THAT(out_, Not(HasSubstr("./run")));

  const std::string trace(trimmed(lines_of(out_).back()));
  ASSERT_THAT(trace, testing::StartsWith("snake-trace "));
  if (has_program("gdb")) {
    EXPECT_EQ(use(trace + " --html trace.html"), 0) << err_;
    EXPECT_THAT(read("trace.html"), HasSubstr("move_to"));
  }

  write_starter("class/ann/snake.cpp", "/* mine */");
  put("class/bo/snake.cpp",
      replace_all(read(SNAKE_SOURCE_DIR "/tests/grader/answers/linked-list.cpp"), "Cell", "Spot"));
  EXPECT_EQ(use("snake-course grade class --exercise linked-list --csv marks.csv"), 0) << err_;
  EXPECT_EQ(read_table("marks.csv").at("ann").at("score"), "40");
  EXPECT_THAT(read_table("marks.csv").at("bo").at("review"), HasSubstr("a published answer"));
  for (const std::string command : {"handout", "gradescope"}) {
    EXPECT_EQ(use("snake-course " + command + " linked-list --out theirs.zip"), 0) << err_;
    EXPECT_EQ(run("snake-course " + command + " linked-list --out ours.zip"), 0) << err_;
    EXPECT_EQ(shell("for zip in ours theirs; do unzip -Z1 $zip.zip >$zip.txt && rm $zip.zip; done"),
              0);
    EXPECT_EQ(read("theirs.txt"), read("ours.txt"));
  }
}

}  // namespace
}  // namespace snake
