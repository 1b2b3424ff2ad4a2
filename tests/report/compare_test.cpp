// snake-report --compare, on made-up results.
#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

class Compare : public Report {
 protected:
  // A machine on which the array takes this long per segment, and shuffling wins from this fill.
  static Json machine(double per_segment, double fill) {
    Json results = no_results();
    add_steps(results, "array", 0, per_segment);
    add_steps(results, "ring", 16, 0);
    add_food(results, "array", fill);
    return results;
  }

  std::string compare(const std::string& files) {
    EXPECT_EQ(run("snake-report --compare " + files), 0) << err_;
    return read("build/compare/report.md");
  }

  // The table with this caption, or nothing.
  static std::string table(const std::string& text, const std::string& caption) {
    const std::size_t start = text.find("*" + caption);
    return start == std::string::npos ? "" : text.substr(start, text.find("|\n\n", start) - start);
  }
};

TEST_F(Compare, SortsConclusionsByWhetherTheRunsAgree) {
  write("ada.json", machine(1, 0.75).dump());
  write("bo.json", machine(0.125, 0.77).dump());
  write("cy.json", machine(1, 0.76).dump());
  const std::string text = compare("ada.json bo.json cy.json");
  EXPECT_THAT(table(text, "The same on every run"),
              AllOf(HasSubstr("Length 4 | array |"), HasSubstr("Length 256 to 4,096 | ring |"),
                    HasSubstr("array's step grow? | O(n) |"), HasSubstr("| at 73% to 79% full")));
  EXPECT_THAT(table(text, "No run contradicts"),
              HasSubstr("Length 16 | ada and cy: array and ring tie. bo: array."));
  EXPECT_THAT(table(text, "The runs differ"),
              HasSubstr("Length 64 | ada and cy: ring. bo: array."));
  EXPECT_THAT(text,
              HasSubstr("array ÷ ring: a step at length 1,024 | 8.00× ±3% | 64× | 64× ±3% |"));
  EXPECT_THAT(out_, HasSubstr("Conclusions that differ: 1."));
}

TEST_F(Compare, CrossoversDifferIfTheirRangesDoNotOverlap) {
  write("ada.json", machine(1, 0.75).dump());
  write("bo.json", machine(1, 0.5).dump());
  EXPECT_THAT(table(compare("ada.json bo.json"), "The runs differ"),
              HasSubstr("ada: at 73% to 77% full. bo: at 47% to 53% full."));
}

TEST_F(Compare, UsesOnlyWhatTheRunsShareAndNamesThemByFolderIfItMust) {
  Json more = machine(1, 0.75);
  Json fewer = some_results();
  add_steps(more, "doubly", 1, 0);
  for (Json* results : {&more, &fewer}) {
    add_steps(*results, "mine", 1, 0);
  }
  ASSERT_EQ(shell("mkdir ada bo"), 0);
  write("ada/results.json", more.dump());
  write("bo/results.json", fewer.dump());
  EXPECT_THAT(compare("ada/results.json bo/results.json"),
              AllOf(HasSubstr("Only the 12 benchmarks"), HasSubstr("\n| bo | Test CPU"),
                    HasSubstr("Conclusions that differ: 0."), Not(HasSubstr("shuffling")),
                    Not(HasSubstr("doubly ÷")), Not(HasSubstr("mine"))));
}

TEST_F(Compare, ReadsTheFilesOfVersion1) {
  fs::copy(kReleased, "old");
  EXPECT_THAT(compare("old/results.json old/bench.json"),
              AllOf(HasSubstr("> The machine was disturbed during results"),
                    HasSubstr("Only the 2 benchmarks"), HasSubstr("Length 1,024 | ring |")));
}

TEST_F(Compare, RefusesABadFileByNameAndWritesNothing) {
  Json only_food = no_results();
  add_food(only_food, "array", 0.5);
  write("good.json", some_results().dump());
  write("food.json", only_food.dump());
  write("cut.json", some_results().dump().substr(0, 100));
  const std::map<std::string, std::string> causes{
      {"", "two results files"},
      {"cut.json", "cut.json: the JSON is cut off"},
      {"missing.json", "missing.json"},
      {"food.json", "food.json: it shares no benchmark"},
      {"./good.json", "./good.json: this file is named twice"},
      {"food.json --quick", "excludes"}};
  for (const auto& [rest, cause] : causes) {
    EXPECT_EQ(run("snake-report --compare good.json " + rest), 2) << rest;
    expect_one_line(cause);
  }
  EXPECT_FALSE(fs::exists("build"));
}

TEST_F(Compare, DoesNotWriteOverAReport) {
  draw(some_results());
  const auto before = read_folder("build/report");
  EXPECT_EQ(run("snake-report --compare in.json build/report/results.json --out build/report"), 2);
  expect_one_line("holds a report");
  EXPECT_TRUE(read_folder("build/report") == before);
}

}  // namespace
}  // namespace report_test
