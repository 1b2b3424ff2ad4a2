// The files that the report reads and writes.
#include <vector>

#include "support/text.hpp"
#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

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
      {changed("/benchmarks/0/cpu_time", "fast"),
       R"((step/array/4), "cpu_time" has the type string)"},
      {changed("/benchmarks/4/name", 7), R"(benchmarks[4], "name" has the type number)"},
      {changed("/benchmarks/0/reads", Json::array()), R"("reads" has the type array)"},
      {changed("/context/num_cpus", "two"), R"("num_cpus" has the type string)"},
      {changed("/context/snake_format", 1), R"("snake_format" has the type number)"},
      {changed("/benchmarks", 7), R"("benchmarks" has the type number)"},
      {changed("/benchmarks/0/cpu_time", -1), "impossible cpu_time"},
      {changed("/benchmarks/0/time_unit", "weeks"), "time_unit"},
      {changed("/benchmarks/0", 7), "benchmarks[0] must be an object"}};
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

TEST_F(Report, OpensTheResultsOfVersion1AndWarnsOfTheirNoise) {
  ASSERT_EQ(draw_text(read(kReleased / "results.json")), 0) << err_;
  EXPECT_EQ(snake::replace_all(read("build/report/results.csv"), "doubtful", ""),
            read(kReleased / "results.csv"));
  const std::string text = read("build/report/report.md");
  EXPECT_THAT(text.substr(0, text.find("## ")),
              AllOf(HasSubstr("disturbed: 66% of the timings were set aside"),
                    HasSubstr("14 of the 28 times are doubtful")));

  ASSERT_EQ(run("snake-report --from build/report/results-compact.json --out again"), 0) << err_;
  EXPECT_EQ(read("again/report.md"), text);
}

TEST_F(Report, DoesNotCopyTheNaNOfVersion1) {
  ASSERT_THAT(read(kReleased / "bench.json"), HasSubstr("NaN"));
  ASSERT_EQ(draw_text(read(kReleased / "bench.json")), 0) << err_;
  EXPECT_TRUE(Json::accept(read("build/report/results.json")));
}

TEST_F(Report, RemovesItsOwnOldChartsAndNothingElse) {
  Json more = some_results();
  add_food(more, "array", 0.5);
  draw(more);
  ASSERT_TRUE(fs::exists("build/report/food-20x20.svg"));
  write("build/report/my-slide.svg", "mine");
  draw(some_results());
  EXPECT_FALSE(fs::exists("build/report/food-20x20.svg"));
  EXPECT_TRUE(fs::exists("build/report/step.svg"));
  EXPECT_EQ(read("build/report/my-slide.svg"), "mine");
}

TEST_F(Report, NeverOverwritesTheResultsThatItReads) {
  draw(some_results());
  const auto before = read_folder("build/report");
  EXPECT_EQ(run("snake-report --from build/report/results.json"), 0) << err_;
  EXPECT_EQ(run("snake-report --from build/report/results-compact.json"), 2);
  EXPECT_TRUE(read_folder("build/report") == before);
}

TEST_F(Report, RefusesBadFlags) {
  const std::map<std::string, std::string> causes{{"--slow", "--slow"},
                                                  {"--from nothing.json", "nothing.json"},
                                                  {"--from .", "folder"},
                                                  {"--quick --from in.json", "excludes"},
                                                  {"--out ''", "--out"},
                                                  {"--rounds 0", "--rounds"},
                                                  {"--with mine", "./run report --with mine"}};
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
  ASSERT_EQ(run("snake-report --from docs/benchmarks/results.json --out again"), 0) << err_;
  EXPECT_EQ(read("again/report.md"), read("build/report/report.md"));
  EXPECT_THAT(read("README.md"), AllOf(HasSubstr("Test CPU"), HasSubstr("ring is fastest")));
}

}  // namespace
}  // namespace report_test
