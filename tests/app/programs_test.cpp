// The games and the race without a terminal: flags, JSON, exit statuses and the projector page.
#include <nlohmann/json.hpp>

#include "tests/support/scratch.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::vector<std::string> kVariants{"array", "singly", "doubly", "ring"};

class Programs : public Scratch {
 protected:
  Json result_of(const std::string& command) {
    EXPECT_EQ(run(command + " --headless"), 0) << command << ": " << err_;
    return Json::parse(out_);
  }

  void expect_failure(const std::string& command, int status, const std::string& words) {
    SCOPED_TRACE(command);
    EXPECT_EQ(run(command), status);
    expect_one_line(words);
  }

  static Json without_costs(Json result) {
    result.erase("variant");
    result.erase("cost");
    return result;
  }
};

TEST_F(Programs, PrintOneJsonObject) {
  write("chase.snake", "board:\n.....\n.@<.*\n.>^.#\nfood: none\nmoves: D R U L");
  ASSERT_EQ(run("snake-ring chase.snake --headless"), 0);
  EXPECT_EQ(out_,
            R"({"variant":"ring","status":"running","moves":4,"eaten":0,"score":0,"length":4,)"
            R"("tick_ms":150,"snake":[[1,1],[2,1],[2,2],[1,2]],"food":[[4,1]],)"
            R"("cost":{"reads":12,"writes":12,"hops":0,"allocations":0}})"
            "\n");
  EXPECT_EQ(err_, "");
}

TEST_F(Programs, ReplayEachOthersRecordings) {
  for (const std::string& recorder : kVariants) {
    const Json played = result_of(
        fmt::format("snake-{} --classic --autopilot --max-moves 3000 --record a.snake", recorder));
    EXPECT_GT(played["eaten"], 0);
    EXPECT_THAT(read("a.snake"), HasSubstr("rules: classic-" + recorder));
    const Json race = result_of("snake-race a.snake");
    ASSERT_EQ(race.size(), kVariants.size());
    for (std::size_t i = 0; i < kVariants.size(); ++i) {
      const Json replayed = result_of(fmt::format("snake-{} a.snake", kVariants[i]));
      EXPECT_EQ(without_costs(replayed), without_costs(played)) << read("a.snake");
      EXPECT_EQ(replayed, race[i]);
      EXPECT_EQ(replayed == played, kVariants[i] == recorder);
    }
  }
}

TEST_F(Programs, ResumeARecordingAsIfItHadNeverStopped) {
  const Json whole = result_of("snake-singly --size 8x8 --seed 7 --autopilot");
  EXPECT_EQ(
      result_of(
          "snake-singly --size 8x8 --seed 7 --autopilot --max-moves 40 --record a.snake")["moves"],
      40);
  const Json resumed = result_of("snake-singly a.snake --autopilot --record a.snake");
  EXPECT_EQ(resumed["status"], "won");
  EXPECT_EQ(resumed["score"], whole["score"]);
  EXPECT_EQ(result_of("snake-singly a.snake"), resumed);
}

// Students' and lecturers' notes may name a seed, so this must hold in every release.
// SplitMix64's first value from 0 is 0xe220a8397b1dcdaf, which leaves 335 when divided by 400.
TEST_F(Programs, GiveTheSameFoodForASeed) {
  EXPECT_EQ(result_of("snake-array --seed 0")["food"], Json::parse("[[15,16]]"));
  EXPECT_EQ(result_of("snake-ring --seed 3")["food"], Json::parse("[[16,19]]"));
}

TEST_F(Programs, LetFlagsOverrideKeys) {
  write("a.snake", "rules: classic-doubly\nsize: 10x10\nwrap: no\nseed: 1\nmoves: R3");
  const Json result =
      result_of("snake-ring a.snake --size 6x4 --wrap --rules classic-array --tick 5");
  EXPECT_EQ(result["snake"][0], Json::parse("[0,2]"));
  EXPECT_EQ(result["tick_ms"], 200);
  EXPECT_NE(result_of("snake-ring a.snake --seed 2")["food"],
            result_of("snake-ring a.snake")["food"]);
}

TEST_F(Programs, CheckExpectationsBeforeTheAutopilotSteers) {
  write("a.snake", "size: 4x4\nfood: 0,0\nmoves: U\nexpect-length: 3");
  EXPECT_EQ(result_of("snake-ring a.snake --autopilot")["length"], 16);
  write("a.snake", "food: none\nmoves: U\nexpect-score: 10");
  expect_failure("snake-ring a.snake --headless", 1, "a.snake:3: expected score 10, but it is 0");
  EXPECT_THAT(out_, HasSubstr(R"("moves":1)"));
}

TEST_F(Programs, StopAnAutopilotThatCannotWin) {
  write("a.snake", "food: none");
  EXPECT_EQ(result_of("snake-array a.snake --autopilot")["status"], "running");
  expect_one_line("stopped eating, because there is no food left");
  write("a.snake", "size: 6x6\ngrowth: 0");
  EXPECT_EQ(result_of("snake-array a.snake --autopilot")["eaten"], 36);
  expect_one_line("growth 0");
}

TEST_F(Programs, SayAtTheFirstMoveThatTheAutopilotCannotPromiseAWin) {
  write("a.snake", "size: 2x6\ngrowth: 3\nfoods: 5\nseed: 1");
  EXPECT_EQ(result_of("snake-ring a.snake --autopilot --max-moves 1")["status"], "running");
  expect_one_line("the autopilot cannot promise a win");
}

TEST_F(Programs, PlayABuiltInLevel) {
  EXPECT_EQ(
      result_of("snake-ring --level four-rooms --autopilot --seed 1"),
      result_of(R"(snake-ring "$SOURCE/docs/examples/four-rooms.snake" --autopilot --seed 1)"));
  expect_failure("snake-ring --level swamp", 2, "the levels are meadow");
  expect_failure("snake-ring --level 1 a.snake", 2, "excludes");
}

TEST_F(Programs, WarnAndStillPlay) {
  write("a.snake", "szie 10x10\nwrap: yes");
  EXPECT_EQ(result_of("snake-ring a.snake")["snake"][0], Json::parse("[10,10]"));
  expect_one_line("a.snake:1: warning: 'szie 10x10' is read as a title; did you mean 'size:'?");
  write("a.snake", "food: none\nmoves: U3\nexpect-score: 10");
  EXPECT_EQ(result_of("snake-ring a.snake --max-moves 2")["moves"], 2);
  expect_one_line("a.snake:3: warning: expect-score was not checked");
}

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
TEST_F(Programs, PrintASnakeOfFourMillionCellsIn300Megabytes) {
  write("a.snake", "size: 2048x2048\npending-growth: 4194304\nseed: 1");
  EXPECT_EQ(shell(R"(ulimit -v 290000; "$BIN"/snake-ring a.snake --headless --autopilot \
                     --record b.snake >result.json && head -c 100 result.json)"),
            0)
      << err_;
  EXPECT_THAT(out_, HasSubstr(R"("length":4194304)"));
}
#endif

TEST_F(Programs, RefuseBadFlagsInOneLine) {
  for (const auto& [flags, words] : std::vector<std::pair<std::string, std::string>>{
           {"--colour", "--colour"},
           {"--size 1x9", "out of range"},
           {"--size big", "WIDTHxHEIGHT"},
           {"--seed -1", "out of range"},
           {"--seed", "--seed"},
           {"--tick 0", "out of range"},
           {"--rules chess", "classic-ring"},
           {"--classic --rules standard", "excludes"},
           {"--max-moves 3", "--headless"},
           {"--record --headless", "--record"},
           {"a.snake b.snake", "b.snake"},
           {"missing.snake", "missing.snake: cannot read"},
           {"", "--headless"}}) {
    expect_failure("snake-ring " + flags, 2, words);
    EXPECT_EQ(out_, "");
  }
  expect_failure("snake-race --classic", 2, "--classic");
  expect_failure("snake-race --headless --with mine", 2, "./run race --with");
}

TEST_F(Programs, ReportAFailedWrite) {
  expect_failure("snake-ring --headless --record nowhere/a.snake", 1,
                 "cannot write nowhere/a.snake");
  expect_failure("snake-ring --headless >&-", 1, "cannot write the result");
  expect_failure("snake-race --autopilot --to 5 --html .", 1, "it is a folder");
}

TEST_F(Programs, HaveHelpAndAVersion) {
  EXPECT_EQ(run("snake-doubly --help"), 0);
  EXPECT_THAT(out_, HasSubstr("--max-moves"));
  EXPECT_EQ(run("snake-race --version"), 0);
  EXPECT_THAT(out_, testing::StartsWith("snake-race 2."));
}

TEST_F(Programs, FitAThousandMovesOnAPageAndRefuseMore) {
  const std::string race = "snake-race --size 30x30 --seed 1 --autopilot --html a.html ";
  ASSERT_EQ(run(race + "--from 9000 --to 10000"), 0) << err_;
  const std::string page = read("a.html");
  EXPECT_LT(page.size(), 5'000'000U);
  expect_failure(race + "--to 1001", 2, "--from and --to");
  expect_failure(race + "--from 9 --to 8", 2, "comes before");
  write("a.snake", "food: none\nmoves: R2");
  expect_failure("snake-race a.snake --html a.html --from 3", 2, "past the game's last move");
  expect_failure("snake-race a.snake --html a.snake", 2, "--html would overwrite the game file");
  expect_failure("snake-race --html a.html", 2, "needs a game with moves");
  EXPECT_EQ(read("a.html"), page);
}

}  // namespace
}  // namespace snake
