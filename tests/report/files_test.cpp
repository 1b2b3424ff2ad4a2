// The files that the report reads and writes.
#include <vector>

#include "report/compose/sections.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"
#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

TEST_F(Report, ConvertsUnitsAndSkipsAggregatesAndKeepsUnknownFamiliesInTheCsv) {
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
                    HasSubstr("not measured: it died"), HasSubstr("later/singly/4,")));
}

TEST_F(Report, AnyOneMeasurementMakesAReport) {
  for (const char* name :
       {"step/ring/1", "move/array/1024", "food/ring/2x1/1", "cache/scattered/4",
        "memory/ring/64x64/1024", "draw/changes/4", "game/ring/20x20/400", "grow/ring/4",
        "start/ring/1000x1000/3", "scattered/doubly/4", "step/mine/4"}) {
    Json results = no_results();
    add(results, name, 10);
    EXPECT_THAT(draw(results), HasSubstr("How was it measured?")) << name;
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
      {changed("/context/snake_format", "3"), "newer version"},
      {"{\"caf\xe9\": 1}", "UTF-8"},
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
    expect_one_line("in.json:");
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

// The cells of a CSV file that has no quotes, by benchmark and column. Empty ones are left out.
std::map<std::string, std::string> cells_of(const std::string& csv) {
  const auto rows = snake::parse_csv(csv).rows;
  std::map<std::string, std::string> cells;
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 1; i < row.size() && &row != &rows.front(); ++i) {
      if (!row[i].empty() && row[i] != "doubtful") {
        cells[row.front() + ' ' + snake::replace_all(rows.front()[i], "_a_", "_per_")] = row[i];
      }
    }
  }
  return cells;
}

TEST_F(Report, OpensTheResultsOfVersion1Whole) {
  for (const std::string name : {"results", "published"}) {
    ASSERT_EQ(draw_text(read(kReleased / (name + ".json"))), 0) << err_;
    const std::string csv = read("build/report/results.csv");
    auto cells = cells_of(csv);
    const auto old_cells = cells_of(read(kReleased / (name + ".csv")));
    EXPECT_EQ(cells.size(), old_cells.size());
    for (const auto& [place, old] : old_cells) {
      if (place.ends_with("_ns")) {  // a compact file rounds its times
        EXPECT_NEAR(std::stod(cells[place]), std::stod(old), 0.011) << place;
      } else {
        EXPECT_EQ(cells[place], old) << place;
      }
    }
    EXPECT_THAT(csv, Not(HasSubstr("_a_")));
    const std::string text = read("build/report/report.md");
    EXPECT_THAT(text, HasSubstr(name == "results" ? "Of the 28 times, 14 may be too long"
                                                  : "A node of singly asks for 16 B."));
    for (const char* file : {"results.json", "results-compact.json"}) {
      ASSERT_EQ(run(fmt::format("snake-report --from build/report/{} --out again", file)), 0)
          << err_;
      EXPECT_EQ(read("again/report.md"), text) << name << ", " << file;
    }
  }
}

TEST_F(Report, KeepsAStudentsVariantOfFormat1ApartFromOursOfThatName) {
  Json results = some_results();
  results["context"]["snake_format"] = "1";
  add_steps(results, "bare.baseline", 8, 0);
  add_steps(results, "bare", 2, 0);
  add_steps(results, "doubly-grid", 4, 0);
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("about 2 times as long as that of a ring with no engine"),
                    HasSubstr("bare.student is fastest"), HasSubstr("doubly-grid.student"),
                    Not(HasSubstr("baseline"))));
}

TEST_F(Report, ReadsResultsThatPowerShellSaved) {
  const std::string text = draw(some_results());
  std::string utf16 = "\xff\xfe";
  for (const char letter : snake::replace_all(some_results().dump(2), "\n", "\r\n")) {
    utf16 += {letter, '\0'};
  }
  ASSERT_EQ(draw_text(utf16), 0) << err_;
  EXPECT_EQ(read("build/report/report.md"), text);
}

TEST_F(Report, WritesResultsThatGoogleBenchmarkCanCompare) {
  const std::string compare = "/usr/bin/python3 /usr/share/benchmark/compare.py";
  if (shell(compare + " --help") != 0) {
    GTEST_SKIP() << "libbenchmark-tools is not installed";
  }
  ASSERT_EQ(draw_text(read(kReleased / "published.json")), 0) << err_;
  for (const char* other :
       {"build/report/results.json", "\"$SOURCE/docs/benchmarks/results.json\""}) {
    EXPECT_EQ(
        shell(fmt::format("{} --no-color benchmarks build/report/results.json {}", compare, other)),
        0)
        << err_;
    EXPECT_THAT(out_, HasSubstr("step/ring/1024"));
  }
}

TEST_F(Report, NeverReplacesAFileThatIsNotItsOwn) {
  write("in.json", some_results().dump());
  for (const std::string name : {"index.html", "report.md", "results.csv", "results.json",
                                 "results-compact.json", "step.svg"}) {
    fs::create_directory("mine");
    write("mine/" + name, name == "step.svg" ? "<svg role=\"img\"/>" : "my notes");
    const auto before = read_folder("mine");
    for (const char* flags : {"--from in.json", "--quick"}) {
      EXPECT_EQ(run(fmt::format("snake-report {} --out mine", flags)), 2) << name;
      expect_one_line(name);  // so it did not begin to measure
      EXPECT_TRUE(read_folder("mine") == before) << name;
    }
    fs::remove_all("mine");
  }
}

TEST_F(Report, KnowsBeforeItMeasuresWhichChartsItMayWrite) {
  ASSERT_EQ(run(R"(snake-report --from "$SOURCE/docs/benchmarks/results.json")"), 0) << err_;
  std::vector<snake::bench::Point> food;
  for (const char* board : {"20x20", "34x34", "64x64"}) {
    food.push_back({"food", "ring", board, 1, {}});
  }
  std::vector<std::string> written;
  for (const auto& entry : read_folder("build/report")) {
    if (entry.first.ends_with(".svg")) {
      written.push_back(fs::path(entry.first).stem());
    }
  }
  EXPECT_THAT(written, testing::UnorderedElementsAreArray(snake::report::possible_charts(food)));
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
                                                  {"--size 20", "20"},
                                                  {"--lengths 4,many", "many"},
                                                  {"--filter nothing", "nothing"},
                                                  {"--filter '('", "("},
                                                  {"--with mine", "mine"}};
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
    EXPECT_THAT(files[name], AllOf(HasSubstr("=1+1"), Not(HasSubstr("<script>alert")),
                                   Not(HasSubstr("<img")), Not(HasSubstr("\x1b"))));
  }
  EXPECT_THAT(out_, Not(HasSubstr("\x1b")));
}

TEST_F(Report, TheDocsTakeTheirFiguresFromAReport) {
  ASSERT_EQ(shell(R"(mkdir bench docs && cp "$SOURCE/bench/update-docs.sh" bench &&
                     cp "$SOURCE/docs/benchmarks/results.json" a.json && cp a.json b.json &&
                     "$BIN/snake-report" --from a.json && "$BIN/snake-report" --compare a.json b.json)"),
            0)
      << err_;
  write("docs/benchmarks.md",
        "above\n<!-- figures -->\nstale\n<!-- /figures -->\n<!-- builds -->\n<!-- /builds "
        "-->\nbelow\n");
  write("README.md", "<!-- headline -->\nstale\n<!-- /headline -->\n");
  ASSERT_EQ(shell("bench/update-docs.sh build/report build/compare"), 0) << err_;
  EXPECT_THAT(read("docs/benchmarks.md"),
              AllOf(testing::StartsWith("above"), HasSubstr("| ring ÷ bare"), HasSubstr("\n| b | "),
                    Not(HasSubstr("stale")), testing::EndsWith("<!-- /builds -->\nbelow\n")));

  // What is published is what the published results give.
  EXPECT_THAT(read(SNAKE_SOURCE_DIR "/README.md"), HasSubstr(read("README.md")));
  EXPECT_THAT(read("README.md"), HasSubstr("- **Why?** "));
  for (const auto& [name, text] : read_folder("docs/benchmarks")) {
    EXPECT_TRUE(text == read(SNAKE_SOURCE_DIR "/docs/benchmarks/" + name))
        << name << " is out of date; see \"Publishing\" in docs/benchmarks.md";
  }
}

}  // namespace
}  // namespace report_test
