// snake-bench and the race's --with, as a user runs them. Nothing here depends on a time.
#include <map>
#include <nlohmann/json.hpp>

#include "suite/points.hpp"
#include "tests/support/scratch.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Bench : public Scratch {
 protected:
  // The results by name.
  std::map<std::string, Json> measure(const std::string& flags, const std::string& before = "") {
    EXPECT_EQ(shell(before + " \"$BIN\"/snake-bench --benchmark_format=json " +
                    bench::min_time_flag(0.001) + " " + flags),
              0)
        << err_;
    const Json file = Json::parse(out_);
    context_ = file["context"];
    std::map<std::string, Json> results;
    for (const Json& result : file["benchmarks"]) {
      results[result["name"]] = result;
    }
    return results;
  }

  Json context_;
};

TEST_F(Bench, RunsEveryFamilyOnTheBoardAndAtTheLengthsOfAClass) {
  auto results = measure(
      "--size 7x5 --lengths=9,20 --with singly-scan-index --filter '/(singly|changes|scattered)'");
  for (const char* name :
       {"step/singly/20", "step/singly-scan-index/9", "move/singly-grid/9", "collision/singly/9",
        "scattered/singly/20", "grow/singly/9", "food/singly/7x5/20",
        "food/singly-scan-index/7x5/9", "memory/singly/64x64/1024", "start/singly/7x5/3",
        "cache/scattered/9", "draw/changes/9", "game/singly-grid-shuffle/7x5/35"}) {
    EXPECT_TRUE(results.contains(name)) << name;
  }
  EXPECT_FALSE(results.contains("step/singly/16") || results.contains("step/ring/9"));
  EXPECT_EQ(results["collision/singly/9"]["hops"], 10);
  EXPECT_THAT(context_["snake_array_move"].get<std::string>(), testing::AnyOf("memmove", "loop"));
}

TEST_F(Bench, CountsAWholeGameAsTheRaceDoes) {
  auto results = measure("--size 8x8 --filter ^game/");
  EXPECT_EQ(results.size(), 24U);
  ASSERT_EQ(run("snake-race --size 8x8 --seed 0 --autopilot --headless --with doubly-grid-retry"),
            0)
      << err_;
  const Json race = Json::parse(out_);
  ASSERT_EQ(race.size(), 5U);
  for (const Json& lane : race) {
    const Json& game =
        results.at(fmt::format("game/{}/8x8/64", lane["variant"].get<std::string>()));
    EXPECT_EQ(game["moves"], lane["moves"]);
    EXPECT_EQ(game["reads"], lane["cost"]["reads"]);
    EXPECT_EQ(game["writes"], lane["cost"]["writes"]);
  }
}

TEST_F(Bench, ShowsThatDoublingIsAmortisedAndThatAPoolNeverAllocates) {
  auto results = measure("--lengths 16,1024 --filter '^grow/(ring-doubling|doubly)'");
  EXPECT_EQ(results["grow/ring-doubling/16"]["accesses"], 4);
  EXPECT_EQ(results["grow/ring-doubling/1024"]["accesses"], 4);
  EXPECT_EQ(results["grow/ring-doubling/1024"]["slowest_accesses"], 2 * 512 + 2);
  EXPECT_GT(results["grow/ring-doubling/1024"]["slowest_ns"], 0);
  EXPECT_EQ(results["grow/doubly/1024"]["allocations"], 1);
  EXPECT_EQ(results["grow/doubly-pool/1024"]["allocations"], 0);
  EXPECT_EQ(results["grow/doubly-pool/1024"]["accesses"], results["grow/doubly/1024"]["accesses"]);
}

TEST_F(Bench, CountsMoreBytesTakenThanAskedFor) {
  auto results = measure("--size 100x100 --filter '^(memory|start)/(singly|ring)/'");
  EXPECT_GE(results["memory/singly/64x64/1024"]["bytes_taken_per_segment"], 2 * sizeof(void*));
  EXPECT_GE(results["memory/singly/64x64/1024"]["bytes_taken"],
            results["memory/singly/64x64/1024"]["bytes"]);
  EXPECT_NEAR(results["start/ring/100x100/3"]["bytes"], 90'000, 200);
  EXPECT_NEAR(results["start/singly/100x100/3"]["bytes"], 10'000, 200);
}

TEST_F(Bench, IsNotTurnedIntoAListOrADryRunByTheEnvironment) {
  auto results =
      measure("--filter ^step/ring/4$", "BENCHMARK_LIST_TESTS=true BENCHMARK_DRY_RUN=true");
  EXPECT_GT(results["step/ring/4"]["iterations"], 1);
}

TEST_F(Bench, WritesCsvWithTheCountersOfEveryFamily) {
  ASSERT_EQ(run("snake-bench '--benchmark_filter=^(step/(ring|bare)/4|draw/changes/4)$' "
                "--benchmark_format=csv"),
            0)
      << err_;
  EXPECT_THAT(out_, AllOf(HasSubstr(R"("bytes","hops","reads","writes")"),
                          ContainsRegex("step/ring/4[^\n]*,,0,2,3\n"),
                          ContainsRegex("step/bare/4[^\n]*,,,,\n")));
}

TEST_F(Bench, ReplacesOnlyItsOwnResults) {
  const std::string command = "snake-bench --filter ^step/ring/4$ --benchmark_out=";
  for (const char* format : {"json", "csv", "console", "json"}) {
    EXPECT_EQ(run(command + "mine --benchmark_out_format=" + format), 0) << format << err_;
  }
  write("notes.json", "{\n  \"context\": \"my notes\"}");
  EXPECT_EQ(run(command + "notes.json"), 2);
  expect_one_line("notes.json");
  EXPECT_THAT(read("notes.json"), HasSubstr("my notes"));
}

TEST_F(Bench, NamesWhatIsWrongWithAFlag) {
  for (const auto& [flags, words] : {std::pair{"--fast", "--fast"},
                                     {"--filter nothing", "no benchmark matches"},
                                     {"--filter '('", "not a regular expression"},
                                     {"--size 20", "WIDTHxHEIGHT"},
                                     {"--size 2x2", "at least 4x4"},
                                     {"--size 20x20 --lengths 1024", "the longest that has is 399"},
                                     {"--lengths 4,", "whole numbers"},
                                     {"--lengths 4,096", "whole numbers"},
                                     {"--lengths", "needs a value"},
                                     {"--with dubly-grid", "such as doubly-grid"}}) {
    EXPECT_EQ(run(std::string("snake-bench ") + flags), 2) << flags;
    expect_one_line(words);
  }
}

TEST_F(Bench, TheRacesPageShowsTheCodeThatACombinationRuns) {
  const std::string race = "snake-race --size 6x6 --autopilot --to 3 --html page.html --with ";
  ASSERT_EQ(run(race + "doubly-grid-index"), 0) << err_;
  EXPECT_THAT(read("page.html"),
              AllOf(HasSubstr("doubly + grid + index"), HasSubstr("unlist(target);"),
                    HasSubstr("grid_[inner_.tail()] = Tile::empty;")));
  ASSERT_EQ(run(race + "ring-scan"), 0) << err_;
  EXPECT_THAT(read("page.html"), AllOf(HasSubstr("bool holds("), Not(HasSubstr("inner_"))));
}

}  // namespace
}  // namespace snake
