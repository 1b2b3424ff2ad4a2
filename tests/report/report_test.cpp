// snake-report and snake-bench, driven from outside.
#include <vector>

#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Report, NamesTheFastestByLengthAndCallsATieATie) {
  EXPECT_THAT(draw(some_results()),
              HasSubstr("At length 4, array is fastest. At length 16, array and ring tie. "
                        "From length 64 to 4,096, ring is fastest."));
  EXPECT_THAT(out_, HasSubstr("1.02 µs"));

  Json swapped = no_results();
  add_steps(swapped, "array", 5, 0);
  add_steps(swapped, "ring", 0, 2);
  EXPECT_THAT(draw(swapped), HasSubstr("From length 4 to 4,096, array is fastest."));
}

TEST_F(Report, ADifferenceInsideTheSpreadIsATie) {
  Json results = no_results();
  add(results, "step/array/4", 100, 0.6);
  add(results, "step/ring/4", 130, 0.6);
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("array and ring tie"), HasSubstr("machine was noisy")));
}

TEST_F(Report, ShowsMeasuredGrowthBesideThePrediction) {
  Json results = some_results();
  for (const double length : {256, 1024, 4096}) {
    add(results, fmt::format("step/doubly/{:.0f}", length), length * length);
  }
  add(results, "step/array/1048576", 1e9);  // out of the cache, and so out of the slope
  EXPECT_THAT(draw(results), AllOf(HasSubstr("| array | O(n) | 1.00 O(n) |"),
                                   HasSubstr("| doubly | O(n) | 2.00 O(n²) |"),
                                   HasSubstr("| ring | O(1) | 0.00 O(1) |")));
}

TEST_F(Report, FindsWhereShufflingOvertakesRetrying) {
  Json results = no_results();
  for (const int length : {4, 40, 200, 360, 384, 399}) {
    const double crowding = length / (400.0 - length);
    add(results, fmt::format("food/ring/20x20/{}", length), 300);
    add(results, fmt::format("food/array/20x20/{}", length), 100 * crowding);
    add(results, fmt::format("food/singly/20x20/{}", length), 400);
    add(results, fmt::format("food/doubly/20x20/{}", length), 200);
    add(results, fmt::format("food/deque-grid/20x20/{}", length), 300 * crowding / 39);
  }
  EXPECT_THAT(draw(results), AllOf(HasSubstr("array scan from about 75% full"),
                                   HasSubstr("list walk at every fill"),
                                   HasSubstr("grid only with about 10 cells left"),
                                   HasSubstr("doubly walk | at no fill")));
}

TEST_F(Report, JudgesATargetAtItsWorstLength) {
  Json results = some_results();
  add_steps(results, "std-vector", 0, 1);
  add(results, "step/array/16384", 1300);
  add(results, "step/std-vector/16384", 1000);
  add_steps(results, "deque-set", 80, 0);
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("| 1.30× at 16,384 | **missed** at 1 of 5 lengths |"),
                    HasSubstr("4.00× | 5.00× at 4 | **met** |"),
                    HasSubstr("1.50× | not measured |"), HasSubstr("1 of the 2 targets")));
}

TEST_F(Report, ConvertsUnitsAndSkipsAggregatesErrorsAndUnknownFamilies) {
  Json results = some_results();
  for (const Json& row : Json::parse(R"([
      {"name": "step/singly/4", "cpu_time": 1.5, "time_unit": "us"},
      {"name": "step/singly/4", "run_type": "aggregate", "cpu_time": 0.01, "time_unit": "ns"},
      {"name": "step/singly/16", "error_occurred": true, "error_message": "it died", "cpu_time": 0},
      {"name": "later/singly/4", "cpu_time": 1, "time_unit": "ns"}])")) {
    results["benchmarks"].push_back(row);
  }
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("| step/singly | 16 | it died |"), HasSubstr("Test CPU"),
                    HasSubstr("Test C++ 1.0"), HasSubstr("-Otest"), HasSubstr("abc1234")));
  EXPECT_THAT(read("build/report/results.csv"),
              AllOf(HasSubstr("step/singly/4,step,singly,,4,1,1500.00,1500.00,1500.00,"),
                    HasSubstr("step/ring/4,step,ring,,4,3,16.00,15.84,16.16,"),
                    HasSubstr("not measured: it died"), Not(HasSubstr("later"))));
}

TEST_F(Report, AnyOneMeasurementMakesAReport) {
  for (const char* name : {"step/ring/1", "move/array/1024", "food/ring/2x1/1", "cache/scattered/4",
                           "memory/ring/64x64/1024", "draw/changes/4", "game/ring/20x20/400"}) {
    Json results = no_results();
    add(results, name, 10);
    EXPECT_THAT(draw(results), HasSubstr("This run did not measure it.")) << name;
    EXPECT_THAT(read("build/report/index.html"),
                Not(testing::ContainsRegex("[^a-z](nan|inf)[^a-z]")));
  }
}

TEST_F(Report, RefusesBadResultsAndLeavesTheLastReportWhole) {
  draw(some_results());
  const auto before = read_folder("build/report");
  const std::string good = some_results().dump();
  const auto changed = [](const char* place, const Json& value) {
    Json results = some_results();
    results[Json::json_pointer(place)] = value;
    return results.dump();
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {good.substr(0, good.size() / 2), "cut off"},
      {"name,time\n", "not valid JSON"},
      {"[1, 2]", "not Google Benchmark's"},
      {R"({"context": {}, "benchmarks": [{"name": "BM_sort/8"}]})", "not from snake-report"},
      {no_results().dump(), "no measurement"},
      {changed("/context/snake_format", "2"), "newer version"},
      {changed("/context/snake_optimised", "no"), "unoptimised"},
      {changed("/benchmarks/0/cpu_time", "fast"), "damaged"},
      {changed("/benchmarks/0/cpu_time", -1), "impossible cpu_time"},
      {changed("/benchmarks/0/time_unit", "weeks"), "time_unit"},
      {changed("/benchmarks/0", 7), "damaged"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_EQ(draw_text(text), 2) << cause;
    expect_one_line("in.json: ");
    expect_one_line(cause);
    EXPECT_TRUE(read_folder("build/report") == before) << cause;
  }
}

TEST_F(Report, AFailedWriteLeavesTheLastReportWhole) {
  draw(some_results());
  const auto before = read_folder("build/report");
  EXPECT_EQ(shell(R"(ulimit -f 8; "$BIN/snake-report" --from in.json)"), 1);
  expect_one_line("cannot write");
  EXPECT_TRUE(read_folder("build/report") == before);

  EXPECT_EQ(run("snake-report --from in.json --out in.json/report"), 1);
  expect_one_line("cannot write in.json/report");
}

TEST_F(Report, RefusesBadFlags) {
  const std::map<std::string, std::string> causes{
      {"--slow", "--slow"},   {"--from nothing.json", "nothing.json"},
      {"--from .", "folder"}, {"--quick --from in.json", "excludes"},
      {"--out ''", "--out"},  {"--with mine", "./run report --with mine"}};
  for (const auto& [flags, cause] : causes) {
    EXPECT_EQ(run("snake-report " + flags), 2) << flags;
    expect_one_line(cause);
  }
  EXPECT_FALSE(fs::exists("build"));
}

TEST_F(Report, NamesStayText) {
  Json results = some_results();
  add_steps(results, "=1+1,\"<script>alert(1)</script>|[a](b)&\x1b[2J", 1, 3);
  results["context"]["snake_processor"] = "<img src=x onerror=alert(1)>";
  EXPECT_THAT(draw(results), HasSubstr(R"(&lt;/script\>\|\[a\](b)\&)"));
  auto files = read_folder("build/report");
  EXPECT_THAT(files["results.csv"], HasSubstr(R"(,step,"'=1+1,""<script>)"));
  for (const char* name : {"index.html", "step.svg", "report.md"}) {
    EXPECT_THAT(files[name], AllOf(HasSubstr("=1+1"), Not(HasSubstr("<script")),
                                   Not(HasSubstr("<img")), Not(HasSubstr("\x1b"))));
  }
  EXPECT_THAT(out_, Not(HasSubstr("\x1b")));
  if (SNAKE_OPTIMISED) {
    expect_sound_in_a_browser();
  }
}

TEST_F(Report, TheDocsTakeTheirFiguresFromAReport) {
  draw(some_results());
  ASSERT_EQ(shell(R"(mkdir bench docs && cp "$SOURCE/bench/update-docs.sh" bench)"), 0);
  write("docs/benchmarks.md", "above\n<!-- figures -->\nstale\n<!-- /figures -->\nbelow\n");
  write("README.md", "<!-- headline -->\nstale\n<!-- /headline -->\n");
  ASSERT_EQ(shell("bench/update-docs.sh"), 0) << err_;
  EXPECT_THAT(read("docs/benchmarks.md"),
              AllOf(testing::StartsWith("above"), HasSubstr("(benchmarks/step.svg)"),
                    Not(HasSubstr("stale")), testing::EndsWith("<!-- /figures -->\nbelow\n")));
  EXPECT_EQ(read("docs/benchmarks/step.svg"), read("build/report/step.svg"));
  EXPECT_THAT(read("README.md"), AllOf(HasSubstr("Test CPU"), HasSubstr("ring is fastest")));
}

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
  EXPECT_EQ(run("snake-report --from bench.json"), SNAKE_OPTIMISED ? 0 : 2) << err_;
}

TEST_F(Report, BenchRefusesBadFlags) {
  EXPECT_EQ(run("snake-bench --fast"), 2);
  expect_one_line("--fast");
  EXPECT_EQ(run("snake-bench --benchmark_filter=nothing"), 2);
}

#if SNAKE_OPTIMISED

// One real run serves all of these checks, because it takes most of the suite's time.
TEST_F(Report, AQuickRunAnswersEveryQuestionDespiteAnUnrulyGuest) {
  ASSERT_EQ(run("report_with_unruly --quick --with unruly"), 0) << err_;
  EXPECT_THAT(err_, AllOf(HasSubstr("round 1"), HasSubstr("./run check unruly")));
  EXPECT_THAT(out_,
              AllOf(HasSubstr("unruly"), HasSubstr("index.html"), Not(HasSubstr("debugging"))));

  auto files = read_folder("build/report");
  EXPECT_THAT(files["step.svg"], HasSubstr(">unruly<"));
  EXPECT_THAT(
      files["report.md"],
      AllOf(Not(HasSubstr("did not measure")), HasSubstr("| not tracked | not tracked |"),
            HasSubstr("| move/unruly | 16,384 | it takes too long |"),
            HasSubstr("| step/unruly | 16,384 | it crashed"),
            HasSubstr("doubly follows 1,025 links"), HasSubstr("| 1.00 O(n) | 2,048 |"),
            testing::ContainsRegex("a move writes [0-9][0-9](\\.[0-9])? bytes"),
            HasSubstr("| ring | 0 | 9 | 0 | 1 |"), HasSubstr("| singly | 16 | 1 | 0 | 1 |")));

  ASSERT_EQ(run("snake-report --from build/report/results.json --out again"), 0) << err_;
  EXPECT_TRUE(read_folder("again") == files);
  expect_sound_in_a_browser();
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
