// The programs, measuring for real. Nothing here depends on how long anything takes.
#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

TEST_F(Report, BenchRunsEveryFamily) {
  ASSERT_EQ(
      run("snake-bench '--benchmark_filter=^[a-z]+/(ring|scattered|changes)/(4|20x20/39.|20x20/400|"
          "64x64/1024)$' --benchmark_repetitions=2 --benchmark_out=bench.json"),
      0)
      << err_;
  for (const char* family :
       {"step", "move", "collision", "food", "memory", "cache", "draw", "game"}) {
    EXPECT_THAT(out_, HasSubstr(fmt::format("\n{}/", family)));
  }
  EXPECT_TRUE(Json::accept(read("bench.json")));
  EXPECT_EQ(run("snake-report --from bench.json"), SNAKE_OPTIMISED ? 0 : 2) << err_;
}

TEST_F(Report, BenchWritesCsvWithTheCountersOfEveryFamily) {
  ASSERT_EQ(run("snake-bench '--benchmark_filter=^(step/(ring|bare)/4|draw/changes/4)$' "
                "--benchmark_format=csv --benchmark_out=out.csv --benchmark_out_format=csv"),
            0)
      << err_;
  for (const std::string& text : {out_, read("out.csv")}) {
    EXPECT_THAT(text, AllOf(HasSubstr(R"("bytes","hops","reads","writes")"),
                            testing::ContainsRegex("step/ring/4[^\n]*,,0,2,3\n"),
                            testing::ContainsRegex("step/bare/4[^\n]*,,,,\n"),
                            testing::ContainsRegex("draw/changes/4[^\n]*[0-9],,,\n")));
  }
}

TEST_F(Report, BenchRefusesBadFlags) {
  EXPECT_EQ(run("snake-bench --fast"), 2);
  expect_one_line("--fast");
  EXPECT_EQ(run("snake-bench --benchmark_filter=nothing"), 2);
}

#if SNAKE_OPTIMISED

// One real run serves all of these checks, because it takes most of the suite's time. With
// --rounds, a slow machine cannot cut it short. The faulty variant has the name of a baseline.
TEST_F(Report, ARunAnswersEveryQuestionDespiteAFaultyVariantNamedBare) {
  ASSERT_EQ(run("report_with_faulty --quick --rounds 2 --with bare"), 0) << err_;
  EXPECT_THAT(err_, AllOf(HasSubstr("round 1"), HasSubstr("./run check bare")));
  EXPECT_THAT(out_, AllOf(HasSubstr("bare"), HasSubstr("index.html"), Not(HasSubstr("debugging"))));

  auto files = read_folder("build/report");
  EXPECT_THAT(files["step.svg"], HasSubstr("bare<"));
  EXPECT_THAT(files["results.csv"],
              AllOf(HasSubstr("step/bare/1024,step,bare,,1024,2,"),
                    HasSubstr("step/bare.baseline/16384,step,bare.baseline,,16384,2,")));
  EXPECT_THAT(
      files["report.md"],
      AllOf(Not(HasSubstr("did not measure")), HasSubstr("| not tracked | not tracked |"),
            HasSubstr("| move/bare | 16,384 | it takes too long |"),
            HasSubstr("| step/bare | 16,384 | it crashed"), HasSubstr("| 1.00 O(n) | 2,048 |"),
            testing::ContainsRegex("a step writes [0-9][0-9](\\.[0-9])? bytes"),
            HasSubstr("| ring | 0 | 9 | 0 | 1 |"), HasSubstr("| singly | 16 | 1 | 0 | 1 |")));

  ASSERT_EQ(run("snake-report --from build/report/results.json --out again"), 0) << err_;
  EXPECT_TRUE(read_folder("again") == files);
}

TEST_F(Report, FindsAnUnwritableFolderBeforeMeasuring) {
  write("file", "in the way");
  EXPECT_EQ(run("snake-report --out file"), 1);
  expect_one_line("cannot write file");
}

#else

TEST_F(Report, RefusesToMeasureAnUnoptimisedBuild) {
  EXPECT_EQ(run("snake-report --quick"), 2);
  expect_one_line("unoptimised");
}

#endif

}  // namespace
}  // namespace report_test
