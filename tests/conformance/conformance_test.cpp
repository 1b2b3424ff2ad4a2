#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "conformance/suite.hpp"
#include "core/variant.hpp"

namespace snake::conformance {
namespace {

using Param = std::tuple<Variant, std::string_view>;

class Conformance : public testing::TestWithParam<Param> {};

TEST_P(Conformance, Passes) {
  const auto& [variant, stage] = GetParam();
  const std::vector<Check> checks = checks_of(stage);
  ASSERT_FALSE(checks.empty());
  for (const Check& check : checks) {
    if (const Verdict failure = check.run({.make = variant.make})) {
      ADD_FAILURE() << check.name << "\n"
                    << describe(*failure)
                    << (failure->game ? format_game_file(*failure->game) : "");
    }
  }
}

std::string name_test(const testing::TestParamInfo<Param>& info) {
  const auto& [variant, stage] = info.param;
  std::string name(variant.name);
  name.append(variant.build == Build::plain ? "_plain_" : "_counted_").append(stage);
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

// GoogleTest evaluates this after main() starts, when every variant has registered.
INSTANTIATE_TEST_SUITE_P(Every, Conformance,
                         testing::Combine(testing::ValuesIn(variants()),
                                          testing::ValuesIn(kStages)),
                         name_test);

TEST(ConformanceSuite, HasEveryVariantThatTheBuildLinked) {
  EXPECT_EQ(variants().size(), SNAKE_LINKED_VARIANTS);
}

// The referee serves listed food itself, so this plays the files as the games do.
TEST(ConformanceSuite, NamedCasesHoldWithTheGamesOwnFoodSource) {
  for (const GameFile& file : named_cases()) {
    EXPECT_FALSE(file.title.empty()) << file.name;
    const Expectations& expect = file.expect;
    EXPECT_TRUE(expect.status || expect.length || expect.score || expect.snake) << file.name;
    for (const Variant& variant : variants()) {
      PlannedFood food(file.food);
      Game game(file.setup, variant.make, food);
      for (const Turn turn : file.moves) {
        game.step(turn);
      }
      EXPECT_THAT(unmet_expectations(file, game), testing::IsEmpty()) << variant.name;
    }
  }
}

TEST(ConformanceSuite, NamedCasesCoverEveryRuleSetAndEnding) {
  std::set<std::string_view> seen;
  for (const GameFile& file : named_cases()) {
    seen.insert(file.setup.rules.name);
    if (file.expect.status) {
      seen.insert(name_of(file.expect.status->value));
    }
  }
  for (const RuleSet& set : rule_sets()) {
    EXPECT_THAT(seen, testing::Contains(set.rules.name));
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({"running", "won", "hit_wall", "hit_self"}));
}

TEST(ConformanceSuite, NoticesAnUnmetExpectation) {
  const GameFile file = parse_game_file("food: none\nmoves: R\nexpect-length: 4\n", "wrong.snake");
  const Verdict failure = play({.make = variants().front().make}, file, Collisions::checked);
  ASSERT_TRUE(failure);
  EXPECT_THAT(failure->detail, testing::HasSubstr("wrong.snake:3"));
}

}  // namespace
}  // namespace snake::conformance
