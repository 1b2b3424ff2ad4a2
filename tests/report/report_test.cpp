// What the report says about made-up results.
#include <vector>

#include "tests/report/fixture.hpp"

namespace report_test {
namespace {

TEST_F(Report, OpensWithThreeQuestionsAboutAWholeGameAndCreditsTheGrid) {
  Json results = some_results();
  add_games(results);
  const std::string text = draw(results);
  std::size_t place = 0;
  for (const char* next :
       {"## Which is fastest?", "ring is fastest, and only ring has a grid",
        "singly makes 50 times as many reads and writes, and takes about 50 times as long as ring",
        "(game.svg)", "## Why?", "The grid earns it", "by 50 on doubly and by 50 on a ring",
        "divides them by 1.5.", "(why.svg)", "## Would a player notice?",
        "**No. The slowest step of the whole game, on singly, takes 100 µs", "0.1% of the 70 ms",
        "(player.svg)", "by 50× on doubly and 1.5× on array",
        "up to 4× with a search and 160× with a grid.",
        "On a ring with a grid, the food changes them by up to 4×",
        "| doubly | 5,000,000 (10 ms) | 100,000 (200 µs) | 50× (50×) |",
        "| Food | Per move | Per meal"}) {
    place = text.find(next, place);
    ASSERT_NE(place, std::string::npos) << next << " in\n" << text;
  }
  EXPECT_THAT(out_, HasSubstr("The grid earns it"));
}

TEST_F(Report, CreditsTheGridOnlyIfItEarnsIt) {
  Json results = no_results();
  add_games(results);
  add_counted(results, "game/ring-scan/20x20/400", 10, {{"reads", 10}});
  add_counted(results, "game/singly/20x20/400", 2e7, {{"slowest_ns", 35e6}});
  EXPECT_THAT(draw(results), AllOf(Not(HasSubstr("The grid earns it")), HasSubstr("**Perhaps."),
                                   HasSubstr("50% of the 70 ms")));
}

TEST_F(Report, SaysWhereEachOneWinsOrThatItNeverDoes) {
  Json results = some_results();
  add_steps(results, "singly", 20, 5);
  add_steps(results, "doubly", 16, 0.004);
  EXPECT_THAT(
      draw(results),
      HasSubstr("**Of the 3 jobs that were measured, array wins most clearly at a step at length 4 "
                "(only ring has a grid). "
                "singly never wins. doubly and ring share the lead at a step at length 256 "
                "(only ring has a grid). doubly never wins alone. ring wins most clearly at "
                "a step at length 4,096 (only ring has a grid).**"));
}

TEST_F(Report, NamesTheFastestByLengthAndCallsATieATie) {
  EXPECT_THAT(draw(some_results()),
              HasSubstr("At length 4, array is fastest. At length 16, array and ring tie. "
                        "From length 64 to 4,096, ring is fastest."));
  Json noisy = no_results();
  add(noisy, "step/array/4", 100, 0.6);
  add(noisy, "step/ring/4", 130, 0.6);
  EXPECT_THAT(draw(noisy), AllOf(HasSubstr("array and ring tie"),
                                 HasSubstr("not calm: a quarter of the times vary")));
}

TEST_F(Report, ShowsMeasuredGrowth) {
  Json results = some_results();
  for (const double length : {256, 1024, 4096}) {
    add(results, fmt::format("step/doubly/{:.0f}", length), length * length);
  }
  add(results, "step/array/1048576", 1e9);  // out of the cache, and so out of the slope
  EXPECT_THAT(draw(results), AllOf(HasSubstr("| O(n) (1.00) |"), HasSubstr("| O(n²) (2.00) |"),
                                   HasSubstr("| O(1) (0.00) |")));
}

TEST_F(Report, SaysBesideTheChartHowTheNodesLieAndWhetherTheMoveIsAMemmove) {
  Json results = some_results();
  add(results, "scattered/doubly/256", 900);
  for (const std::string move : {"memmove", "loop"}) {
    results["context"]["snake_array_move"] = move;
    draw(results);
    const std::string svg = read("build/report/step.svg");
    EXPECT_THAT(svg, AllOf(HasSubstr("best case"), HasSubstr("doubly, scattered at 256: 900 ns"),
                           Not(HasSubstr("var(--"))));
    EXPECT_EQ(svg.find("memmove") != std::string::npos, move == "memmove");
  }
}

TEST_F(Report, SaysWhyFewerReadsCanBeSlower) {
  Json results = no_results();
  const std::map<std::string, double> times{{"step/doubly", 1420},      {"move/doubly", 3},
                                            {"collision/doubly", 1400}, {"step/array", 288},
                                            {"move/array", 90},         {"collision/array", 200}};
  for (const auto& [name, time] : times) {
    add_counted(results, name + "/1024", time,
                {{"reads", name.ends_with("array") ? 3073 : 2055}, {"hops", 1025}});
  }
  EXPECT_THAT(draw(results),
              AllOf(HasSubstr("fewer reads and writes (2,055 against array's 3,073)"),
                    HasSubstr("but doubly's search takes about 7 times as long as array's")));
}

TEST_F(Report, ShowsTheSlowestCallAndTheBytesThatAreReallyTaken) {
  Json results = no_results();
  add_counted(results, "grow/ring-doubling/4096", 5, {{"slowest_ns", 9000}});
  add_counted(results, "memory/singly/64x64/1024", 5,
              {{"bytes_per_segment", 16}, {"bytes_taken_per_segment", 32}});
  add_counted(results, "memory/doubly/64x64/1024", 5,
              {{"bytes_per_cell", 1}, {"bytes_taken_per_segment", 40}});
  add_counted(results, "memory/ring/64x64/1024", 5, {{"bytes_per_cell", 9}});
  add_counted(results, "start/ring/1000x1000/3", 4e6, {{"bytes", 9 << 20}});
  EXPECT_THAT(draw(results), AllOf(HasSubstr("grows in 5 ns on average"), HasSubstr("takes 9 µs"),
                                   HasSubstr("until the snake fills 20% of the board"),
                                   HasSubstr("singly asks for 16 B and really takes 32 B"),
                                   HasSubstr("ring asks for 9 MiB and starts in 4 ms")));
}

TEST_F(Report, PutsACrossoverIntoPlainWords) {
  const auto with = [&](double fill) {
    Json results = no_results();
    add_food(results, "ring-grid", fill);
    return draw(results);
  };
  EXPECT_THAT(with(0.75),
              HasSubstr("overtakes retrying when the board is more than about 75% full"));
  EXPECT_THAT(read("build/report/food-20x20.svg"),
              AllOf(HasSubstr("A: Shuffling overtakes"), HasSubstr(">1 left<")));
  EXPECT_THAT(with(0.9825), HasSubstr("overtakes retrying when fewer than about 7 cells are left"));
  EXPECT_THAT(with(0.001), HasSubstr("overtakes retrying from the start"));
  EXPECT_THAT(with(0.999), HasSubstr("overtakes retrying at no fill"));

  Json searching = no_results();
  add_food(searching, "array", 0.75);
  EXPECT_THAT(draw(searching), Not(HasSubstr("overtakes"))) << "the grid would earn that";
}

TEST_F(Report, AnswersWhetherTheyKeepUpAndLeavesTheTargetsToTheMethod) {
  const auto with_longest_at = [&](double nanoseconds) {
    Json results = some_results();
    add_steps(results, "std-vector", 0, 1);
    add(results, "step/array/16384", nanoseconds);
    add(results, "step/std-vector/16384", 1000);
    add_steps(results, "bare", 12.5, 0);
    return draw(results);
  };
  EXPECT_THAT(with_longest_at(1050), HasSubstr("**Yes. The same algorithm"));
  EXPECT_THAT(with_longest_at(1200), HasSubstr("**Nearly. At worst, array takes about 1.2 times"));
  const std::string text = with_longest_at(1300);
  const std::size_t method = text.find("## How was it measured?");
  EXPECT_THAT(text.substr(0, method), AllOf(HasSubstr("**Not always."), Not(HasSubstr("targets"))));
  EXPECT_THAT(text.substr(method), AllOf(HasSubstr("| 1.30× (at 16,384) | **missed** |"),
                                         HasSubstr("1.40× | 1.28× (at 4,096) | **met** |")));
}

TEST_F(Report, MarksOnlyTheTimesThatAreInDoubtAndOpensWithNoWarning) {
  Json results = no_results();
  add_games(results);
  results["context"]["snake_other_load"] = 0.98;
  const auto with_probe_of = [&](double nanoseconds) {
    for (Json& row : results["benchmarks"]) {
      row["probe_ns"] = row["name"] == "game/singly/20x20/400" ? nanoseconds : 1000;
    }
    return draw(results);
  };
  EXPECT_THAT(with_probe_of(1150), AllOf(Not(HasSubstr("perhaps")), Not(HasSubstr("s?"))));
  EXPECT_THAT(with_probe_of(1600),
              AllOf(Not(HasSubstr("\n> ")), HasSubstr("takes perhaps 50 times as long"),
                    HasSubstr("| singly | 10,000,000 (20 ms?) | 8,000,000 (16 ms) |"),
                    HasSubstr("other programs kept 1.0 processor cores busy")));
  EXPECT_THAT(read("build/report/results.csv"),
              testing::ContainsRegex("game/singly/20x20/400,[^\n]*,doubtful\n"));
}

TEST_F(Report, DoubtsATimeOnTheWallClockIfOtherProgramsWereBusy) {
  Json results = no_results();
  add_counted(results, "food/ring/20x20/399", 300, {{"p99_ns", 4000}});
  EXPECT_THAT(draw(results), HasSubstr("| 4 µs |"));
  results["context"]["snake_other_load"] = 1;
  EXPECT_THAT(draw(results), AllOf(HasSubstr("| 4 µs? |"), HasSubstr("| 300 ns (")));
}

TEST_F(Report, SaysAtTheTopThatABuildIsNotOptimised) {
  Json results = some_results();
  results["context"]["snake_optimised"] = "no";
  EXPECT_THAT(draw(results), HasSubstr("\n> This build is not optimised"));
}

}  // namespace
}  // namespace report_test
