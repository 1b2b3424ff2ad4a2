// The report, measuring for real. Nothing here depends on how long anything takes.
#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

TEST_F(Report, DrawsWhatSnakeBenchWrote) {
  ASSERT_EQ(run("snake-bench --filter '^step/(ring|array)/4$' --benchmark_repetitions=2 "
                "--benchmark_out=bench.json"),
            0)
      << err_;
  ASSERT_EQ(run("snake-report --from bench.json"), 0) << err_;
  EXPECT_THAT(read("build/report/results.csv"), HasSubstr("step/ring/4,step,ring,,4,2,"));
}

TEST_F(Report, FindsAnUnwritableFolderBeforeMeasuring) {
  write("file", "in the way");
  EXPECT_EQ(run("snake-report --out file"), 1);
  expect_one_line("cannot write file");
}

#if SNAKE_SANITIZED

TEST_F(Report, RefusesToMeasureASanitizedBuild) {
  EXPECT_EQ(run("snake-report --quick"), 2);
  expect_one_line("sanitized");
}

#else

// With --rounds, a slow machine cannot cut the run short.
TEST_F(Report, ARunAnswersEveryQuestionDespiteAFaultyVariant) {
  ASSERT_EQ(run("report_with_faulty --quick --rounds 1 --with faulty"), 0) << err_;
  EXPECT_THAT(err_, AllOf(HasSubstr("round 1"), HasSubstr("./run check faulty")));
  EXPECT_THAT(out_, AllOf(HasSubstr("The grid earns it"), HasSubstr("index.html"),
                          Not(HasSubstr("debugging"))));

  auto files = read_folder("build/report");
  EXPECT_THAT(files["step.svg"], HasSubstr("faulty<"));
  EXPECT_THAT(files["results.csv"], HasSubstr("step/faulty/1024,step,faulty,,1024,1,"));
  const std::string& text = files["report.md"];
  for (const char* id :
       {"fastest", "why", "player", "choices", "choose", "wins", "steps", "parts", "food", "grow",
        "memory", "start", "cache", "library", "interface", "draw"}) {
    EXPECT_THAT(text, HasSubstr(fmt::format("<a name=\"{}\">", id)));
  }
  EXPECT_THAT(text, AllOf(HasSubstr("| not tracked |"), HasSubstr("| doubly | 2,055 ("),
                          HasSubstr("| move/faulty | 16,384 | it takes too long |"),
                          HasSubstr("| step/faulty | 16,384 | it crashed")));

  ASSERT_EQ(run("snake-report --from build/report/results.json --out again"), 0) << err_;
  EXPECT_TRUE(read_folder("again") == files);
}

TEST_F(Report, TimesALoopAgainIfAWaitCutItShort) {
  ASSERT_EQ(run("report_with_faulty --rounds 1 --with faulty --filter '^move/faulty/16$'"), 0)
      << err_;
  EXPECT_GT(Json::parse(read("build/report/results.json"))["benchmarks"].at(0)["iterations"], 1);
}

TEST_F(Report, AnswersAClassesOwnQuestionWhateverTheEnvironmentSays) {
  ASSERT_EQ(
      shell("BENCHMARK_LIST_TESTS=true BENCHMARK_DRY_RUN=true BENCHMARK_FILTER=nothing "
            "\"$BIN\"/snake-report --size 8x6 --lengths 5,30 --filter '^(game|step)/(ring|doubly)' "
            "--with doubly-grid-index --rounds 2"),
      0)
      << err_;
  EXPECT_THAT(out_, HasSubstr("In a whole 8x6 game"));
  EXPECT_THAT(
      read("build/report/results.csv"),
      AllOf(HasSubstr("step/doubly-grid-index/30,step,doubly-grid-index,,30,2,"),
            HasSubstr("game/ring/8x6/48,"), Not(HasSubstr("array")), Not(HasSubstr("/4,"))));
  const Json results = Json::parse(read("build/report/results.json"));
  EXPECT_GT(results["benchmarks"].back()["iterations"], 1);  // a dry run makes one
}

#endif

}  // namespace
}  // namespace report_test
