#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "conformance/games.hpp"
#include "conformance/shrink.hpp"
#include "conformance/suite.hpp"
#include "core/variant.hpp"

namespace snake::conformance {
namespace {

using Param = std::tuple<Variant, Stage>;

class Conformance : public testing::TestWithParam<Param> {};

TEST_P(Conformance, Passes) {
  const auto& [variant, stage] = GetParam();
  const std::vector<Check> checks = checks_of(stage);
  ASSERT_FALSE(checks.empty());
  for (const Check& check : checks) {
    if (const Verdict failure = check.run({.make = variant.make, .runner = variant.runner})) {
      ADD_FAILURE() << check.name << "\n"
                    << describe(*failure)
                    << (failure->game ? format_game_file(*failure->game) : "");
    }
  }
}

std::string name_test(const testing::TestParamInfo<Param>& info) {
  const auto& [variant, stage] = info.param;
  std::string name(variant.name);
  name.append(variant.build == Build::plain ? "_plain_" : "_counted_").append(name_of(stage));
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
      Game game(file.setup, variant, food);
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

// Forgets its tail once it has five segments and has crossed an edge.
class Forgetful final : public Snake {
 public:
  Forgetful(const Arena& arena, std::span<const Cell> body)
      : Snake(arena), inner_(variants().front().make(arena, body)) {}

  Tile at(Cell cell) const override { return inner_->at(cell); }
  Cell tail() const override { return inner_->tail(); }
  void grow_to(Cell next) override { inner_->grow_to(next); }
  void put_food(Cell cell) override { inner_->put_food(cell); }
  void move_to(Cell next) override {
    const std::vector<Cell> body = inner_->segments();
    forgot_ = body.size() >= 5 && std::abs(next.x - body[0].x) + std::abs(next.y - body[0].y) > 1;
    inner_->move_to(next);
  }
  std::vector<Cell> segments() const override {
    std::vector<Cell> body = inner_->segments();
    body.resize(body.size() - (forgot_ ? 1 : 0));
    return body;
  }

 private:
  std::unique_ptr<Snake> inner_;
  bool forgot_ = false;
};

TEST(ConformanceSuite, ShrinksAFailureToAFileThatShowsItAgain) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Subject subject{Registration<Forgetful>::make, seed};
    const Food food = seed % 2 == 0 ? Food::dealt : Food::chosen_by_variant;
    Verdict failure = play_random_games(subject, {food, Collisions::checked}, 200);
    ASSERT_TRUE(failure);
    const auto fails_again = [&](const GameFile& game) -> std::optional<GameFile> {
      const Verdict verdict = play(subject, game, Collisions::checked);
      return verdict ? verdict->game : std::nullopt;
    };

    const std::string text = format_game_file(shrink_game(*failure->game, fails_again));
    SCOPED_TRACE(text);
    const GameFile file = parse_game_file(text, "shrunk.snake");
    EXPECT_EQ(file.moves.size(), 1);
    EXPECT_EQ(file.setup.body.size(), 5U);
    const Verdict again = play(subject, file, Collisions::checked);
    EXPECT_TRUE(again && again->rule == Rule::move);
    EXPECT_FALSE(play({variants().front().make}, file, Collisions::checked));
  }
}

}  // namespace
}  // namespace snake::conformance
