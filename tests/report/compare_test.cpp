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
    add_food(results, "ring-grid", fill);
    return results;
  }

  std::string compare(const std::string& files) {
    EXPECT_EQ(run("snake-report --compare " + files), 0) << err_;
    return read("build/compare/report.md");
  }

  // The table with this caption, or nothing.
  static std::string table(const std::string& text, const std::string& caption) {
    const std::size_t start = text.find("*" + caption);
    return start == std::string::npos ? ""
                                      : text.substr(start, text.find("|\n\n", start) + 1 - start);
  }
};

TEST_F(Compare, StartsWithWhatDiffersAndNamesTheRuns) {
  Json slow = machine(0.125, 0.5);
  slow["context"]["snake_flags"] = "-O0";
  write("ada.json", machine(5, 0.75).dump());
  write("bo.json", slow.dump());
  const std::string text = compare("ada.json bo.json");
  EXPECT_EQ(text.find("## "), text.find("## What differs?"));
  EXPECT_THAT(out_, AllOf(HasSubstr("The runs differ in flags."), HasSubstr("on 2 of"),
                          HasSubstr("from 2.00× in bo to 80× in ada"),
                          HasSubstr("ada takes about 40 times as long as bo")));
  EXPECT_THAT(table(text, "The set-ups"),
              AllOf(HasSubstr("| Part | ada | bo |"), HasSubstr("| flags | -Otest | -O0 |"),
                    Not(HasSubstr("compiler"))));
  EXPECT_THAT(table(text, "No one answer"),
              AllOf(HasSubstr("a step at length 4 (only ring has a grid)? | ring | array |"),
                    HasSubstr("more than about 75% full | when the board is more than about 50%")));
  EXPECT_THAT(table(text, "The same on every run"), HasSubstr("array's step grow? | O(n) |"));
  EXPECT_THAT(table(text, "Ratios"), AllOf(HasSubstr("| Ratio | ada | bo |"),
                                           HasSubstr("256 | 80× (±3%) | 2.00× (±3%) |")));
  EXPECT_THAT(text, Not(HasSubstr("changed their meaning")));
}

TEST_F(Compare, RunsThatDifferWithinTheirNoiseDoNotContradictEachOther) {
  write("ada.json", machine(4, 0.75).dump());
  write("bo.json", machine(1, 0.77).dump());
  EXPECT_THAT(table(compare("ada.json bo.json"), "No run contradicts"),
              AllOf(HasSubstr("length 4 (only ring has a grid)? | array and ring tie | array |"),
                    HasSubstr("77% full")));
  EXPECT_THAT(out_, HasSubstr("on 0 of"));
}

TEST_F(Compare, NamesTheExtremesOfAWholeClass) {
  std::string files;
  for (const int student : {1, 2, 3, 4, 5}) {
    write(fmt::format("s{}.json", student), machine(student == 2 ? 8 : student, 0.75).dump());
    files += fmt::format(" s{}.json", student);
  }
  EXPECT_THAT(compare(files), AllOf(HasSubstr("256 | 16× (s1) | 64× | 130× (s2) |"),
                                    HasSubstr("s1 and s3: array. s2 and s5: ring.")));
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
  EXPECT_THAT(
      compare("ada/results.json bo/results.json"),
      AllOf(HasSubstr("ada and bo, on the 12 benchmarks"), HasSubstr("on 0 of"),
            Not(HasSubstr("shuffling")), Not(HasSubstr("doubly ÷")), Not(HasSubstr("mine"))));
}

TEST_F(Compare, SaysThatAStepHadAnotherMeaningInVersion1) {
  fs::copy(kReleased, "old");
  write("new.json", some_results().dump());
  EXPECT_THAT(compare("old/results.json old/bench.json"),
              AllOf(HasSubstr("the 2 benchmarks"), Not(HasSubstr("changed their meaning"))));
  EXPECT_THAT(
      compare("old/published.json new.json"),
      HasSubstr("> The benchmarks step/ and game/ have changed their meaning. In published,"));
  EXPECT_THAT(out_, HasSubstr("changed their meaning"));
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
  expect_one_line("index.html");
  EXPECT_TRUE(read_folder("build/report") == before);
}

}  // namespace
}  // namespace report_test
