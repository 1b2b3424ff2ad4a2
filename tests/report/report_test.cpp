// What the report says about made-up results.
#include <vector>

#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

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
              AllOf(HasSubstr("array and ring tie"),
                    HasSubstr("This run was disturbed: a quarter of the times vary")));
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

TEST_F(Report, OpensWithThePictureTheJobsAndTheRatios) {
  const std::string text = draw(some_results());
  std::size_t place = 0;
  for (const char* next :
       {"(structures.svg)", "**Collision check:**", "**Move:**", "**Placing food:**",
        "a step takes about 64 times as long on array", "(µs) is 1,000 ns", "1.02 µs", "-Otest"}) {
    EXPECT_GT(text.find(next), place) << next;
    place = text.find(next);
    ASSERT_NE(place, std::string::npos) << next;
  }
}

TEST_F(Report, MarksWhereOneStepOvertakesAnother) {
  draw(some_results());
  EXPECT_THAT(read("build/report/step.svg"),
              HasSubstr("ring overtakes array at a length of 14 to 18."));
}

Json parts_with_check_of(double nanoseconds) {
  Json results = no_results();
  for (const auto& [name, time] : std::map<std::string, double>{{"step/doubly", 1420},
                                                                {"move/doubly", 3},
                                                                {"collision/doubly", nanoseconds},
                                                                {"step/array", 288},
                                                                {"move/array", 90},
                                                                {"collision/array", 190}}) {
    add(results, name + "/1024", time);
    const double reads = name.ends_with("array") ? 3073 : 2055;
    results["benchmarks"].back().update({{"reads", reads}, {"writes", 0}, {"hops", 1025}});
  }
  return results;
}

TEST_F(Report, ExplainsAPartThatCameOutAboveItsWhole) {
  EXPECT_THAT(draw(parts_with_check_of(1400)), Not(HasSubstr("came out above")));
  EXPECT_THAT(draw(parts_with_check_of(1470)),
              AllOf(HasSubstr("On doubly, the collision check came out above the whole step"),
                    HasSubstr("timed apart and tie")));
  EXPECT_THAT(draw(parts_with_check_of(2000)), HasSubstr("one of them was disturbed"));
}

TEST_F(Report, SaysWhyFewerReadsCanBeSlower) {
  EXPECT_THAT(draw(parts_with_check_of(1400)),
              AllOf(HasSubstr("fewer reads and writes (2,055 against array's 3,073)"),
                    HasSubstr("its whole step takes about 4.9 times as long as array's")));
}

TEST_F(Report, ACrossoverIsARangeThatGrowsWithTheSpread) {
  const auto with = [&](double fill, double noise) {
    Json results = no_results();
    add_food(results, "array", fill, noise);
    return draw(results);
  };
  EXPECT_THAT(with(0.75, 0.02), HasSubstr("an array scan at 73% to 77% full"));
  EXPECT_THAT(read("build/report/food-20x20.svg"),
              AllOf(HasSubstr("an array scan at 73% to 77% full."), HasSubstr(">99%<")));
  EXPECT_THAT(with(0.75, 0.4), HasSubstr("an array scan at 66% to 82% full"));
  EXPECT_THAT(with(0.975, 0.02), HasSubstr("an array scan at 11 to 9 cells left"));
  EXPECT_THAT(with(0.001, 0.02), HasSubstr("an array scan from the start"));
  EXPECT_THAT(with(0.999, 0.02), HasSubstr("an array scan at no fill"));
  EXPECT_THAT(with(0.01, 0.02), HasSubstr("an array scan at 2% full or earlier"));
  EXPECT_THAT(with(0.9975, 0.02), HasSubstr("at 2 cells left or later, if at all"));
}

TEST_F(Report, DrawsLinesThatCoincideAsOneAndSaysSo) {
  Json results = no_results();
  add_steps(results, "singly", 0, 1);
  add_steps(results, "doubly", 0, 1.025);
  add_steps(results, "array", 0, 0.2);
  EXPECT_THAT(draw(results), HasSubstr("| Length | array | singly | doubly |"));
  const std::string svg = read("build/report/step.svg");
  EXPECT_THAT(svg,
              AllOf(HasSubstr("“singly” and “doubly” are drawn as one line: they are within 3%"),
                    HasSubstr(">and doubly<"), HasSubstr("singly at 16:"),
                    Not(HasSubstr("doubly at 16:"))));
}

TEST_F(Report, AnswersWhetherTheyKeepUpAndLeavesTheTargetsToTheMethod) {
  const auto with_longest_at = [&](double nanoseconds) {
    Json results = some_results();
    add_steps(results, "std-vector", 0, 1);
    add(results, "step/array/16384", nanoseconds);
    add(results, "step/std-vector/16384", 1000);
    add_steps(results, "deque-set", 80, 0);
    return draw(results);
  };
  EXPECT_THAT(with_longest_at(1050), HasSubstr("**Yes. From length 64 to 16,384, array ties"));
  EXPECT_THAT(with_longest_at(1200), HasSubstr("**Nearly. At worst, array takes about 1.2 times"));
  const std::string text = with_longest_at(1300);
  const std::size_t method = text.find("## How was it measured?");
  EXPECT_THAT(text.substr(0, method),
              AllOf(HasSubstr("**Not always."), HasSubstr("hash set takes about 5 times as long"),
                    Not(HasSubstr("targets"))));
  EXPECT_THAT(
      text.substr(method),
      AllOf(HasSubstr("| 1.30× at 16,384 | **missed** at 1 of 5 lengths |"),
            HasSubstr("4.00× | 5.00× at 4 | **met** |"), HasSubstr("1.50× | not measured |")));
}

TEST_F(Report, TellsTheBareRingFromAStudentsVariantOfThatName) {
  Json results = some_results();
  add_steps(results, "bare", 8, 0);
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("about 2 times as long as that of a ring with no interface"),
                    HasSubstr("1,024 segments, ring is fastest")));
  add(results, "move/bare/4", 4);
  EXPECT_THAT(draw(results), AllOf(Not(HasSubstr("with no interface")),
                                   HasSubstr("1,024 segments, bare is fastest")));
}

TEST_F(Report, MarksWhatWasTimedOnASlowedMachine) {
  Json results = no_results();
  add_food(results, "array", 0.75);
  const auto with_probe_of = [&](double nanoseconds) {
    for (Json& row : results["benchmarks"]) {
      row["probe_ns"] = row["name"] == "food/ring/20x20/200" ? nanoseconds : 1000;
    }
    return draw(results);
  };
  EXPECT_THAT(with_probe_of(1150), AllOf(Not(HasSubstr("\n> ")), Not(HasSubstr("perhaps"))));
  EXPECT_THAT(
      with_probe_of(1600),
      AllOf(HasSubstr("> This run was disturbed"), HasSubstr("> 1 of the 12 times is doubtful"),
            HasSubstr("300 ns?"), HasSubstr("perhaps at 67% to 77% full")));
  EXPECT_THAT(
      read("build/report/results.csv"),
      testing::ContainsRegex("food/ring/20x20/200,[^\n]*,300.00,297.00,303.00,*doubtful\n"));
  EXPECT_THAT(read("build/report/food-20x20.svg"), HasSubstr("dotted circle"));
}

TEST_F(Report, WarnsOfOtherProgramsEvenIfTheProbeWasSteady) {
  Json results = some_results();
  results["context"]["snake_other_load"] = 0.98;
  EXPECT_THAT(draw(results), HasSubstr("other programs kept 1.0 processor cores busy"));
}

}  // namespace
}  // namespace report_test
