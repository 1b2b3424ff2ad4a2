// The combinations of body, check and food: each choice must change its own work and no other.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "replay/combination.hpp"
#include "replay/memory_picture.hpp"
#include "suite/counts.hpp"
#include "suite/track.hpp"
#include "tests/app/games.hpp"

namespace snake::bench {
namespace {

WorkAtLength at_200(std::string_view body, std::string_view check, std::string_view food) {
  const WorkAtLength work = work_by_length(combination_name(body, check, food)).at(10);
  EXPECT_EQ(work.length, 200U);
  return work;
}

TEST(Choices, EverySpellingFindsItsCombination) {
  EXPECT_EQ(combinations().size(), 24U);
  for (const auto& [spelling, name] : {std::pair{"array-scan", "array"},
                                       {"doubly-scan-retry", "doubly"},
                                       {"ring-grid-shuffle", "ring"},
                                       {"ring", "ring"},
                                       {"ring-grid", "ring-grid"},
                                       {"singly-grid-retry", "singly-grid"}}) {
    ASSERT_NE(find_combination(spelling), nullptr) << spelling;
    EXPECT_EQ(find_combination(spelling)->name, name);
  }
  EXPECT_EQ(find_combination("ring-index"), nullptr);
}

TEST(Choices, TheCheckDependsOnTheGridAndNotOnTheFood) {
  for (const std::string_view body : kBodies) {
    const double search = body == "array" || body == "ring" ? 1 + 200 : 2 + 2 * 200;
    for (const std::string_view food : kFoods) {
      EXPECT_EQ(at_200(body, "grid", food).step.check, 1) << body << food;
      EXPECT_EQ(at_200(body, "scan", food).step.check, search) << body << food;
    }
  }
}

TEST(Choices, AGridAddsTwoWritesAndAQuestionToTheRealMove) {
  for (const auto& [body, tail] : {std::pair{"array", 1}, {"singly", 202}, {"doubly", 3}}) {
    EXPECT_EQ(at_200(body, "grid", "retry").step.move,
              at_200(body, "scan", "retry").step.move + 2 + tail);
  }
}

TEST(Choices, WithAGridFoodCostsTheSameOnEveryBody) {
  for (const std::string_view body : kBodies) {
    const WorkAtLength retry = at_200(body, "grid", "retry");
    const WorkAtLength shuffle = at_200(body, "grid", "shuffle");
    const WorkAtLength index = at_200(body, "grid", "index");
    EXPECT_DOUBLE_EQ(retry.meal.food, 1 + 400.0 / 199) << body;
    EXPECT_EQ(shuffle.meal.food, 1 + 400) << body;
    EXPECT_EQ(index.meal.food, 7) << body;
    EXPECT_EQ(shuffle.step.move, retry.step.move) << body;
    EXPECT_GT(index.step.move, retry.step.move) << body;
  }
}

TEST(Choices, TheExactMeanOfRetryingIsWhatRetryingCosts) {
  const Track track({10, 9});
  const Arena arena = track.arena();
  const auto snake = find_variant("doubly", Build::counted).make(arena, track.body(85));
  Rng rng;
  std::vector<Cell> food(1);
  Cost total;
  constexpr int kMeals = 2000;
  for (int i = 0; i < kMeals; ++i) {
    total += cost_of([&] { snake->choose_food(food, rng); });
  }
  const double exact = work_of_choosing(*snake, *find_combination("doubly"));
  EXPECT_NEAR(static_cast<double>(total.accesses()) / kMeals, exact, exact * 0.08);
}

TEST(Choices, ThePictureShowsTheBodyAndTheGridThatAnswers) {
  for (const Combination& choice : combinations()) {
    SCOPED_TRACE(choice.name);
    Timeline timeline(game_of("size: 6x6\nseed: 2"), lineup_of({choice.name}));
    Autopilot pilot(timeline.game());
    while (timeline.game().running()) {
      timeline.steer(pilot.choose(), Detail::addresses);
      const MemoryPicture picture = picture_memory(timeline.leader(), 40);
      std::vector<Cell> drawn;
      for (const MemoryPicture::Item& item : picture.items) {
        drawn.insert(drawn.end(), item.used, item.cell);
      }
      ASSERT_THAT(drawn, testing::UnorderedElementsAreArray(timeline.game().snake().segments()));
      ASSERT_TRUE(picture.grid.has_value());
      ASSERT_EQ(picture.grid.value().holds_body, choice.check == "grid");
      // Not drawn: the index, and the map of a variant inside a grid's wrapper.
      if (choice.food != "index") {
        ASSERT_EQ(picture.elsewhere.all_reads(), 0U);
        ASSERT_EQ(picture.elsewhere.all_writes(),
                  choice.check == "grid" && choice.body != "ring" ? 1U : 0U);
      }
    }
  }
}

// Moves that go on for a while, with refused turns, meals and edges, and then a fatal one.
std::string random_game(std::uint64_t seed) {
  std::string text = fmt::format("size: 8x6\nseed: {}\ngrowth: {}\nfoods: {}\nwrap: {}\n", seed,
                                 seed % 3, 1 + seed % 4, seed % 2 == 0 ? "yes" : "no");
  Timeline timeline(game_of(text), lineup_of({"ring"}));
  fly(timeline, static_cast<int>(seed * 7 % 90));
  GameFile file = timeline.recording();
  Rng rng(seed);
  for (int i = 0; i < 40; ++i) {
    const std::size_t key = rng.below(6);
    file.moves.append(key < kDirections.size() ? Turn(kDirections.at(key)) : Turn());
  }
  return format_game_file(file);
}

TEST(RunsOfMoves, EndAndCostAsSingleMovesDo) {
  int crashes = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    const GameFile file = game_of(random_game(seed));
    const Lineup lineup = lineup_of({combinations().at(seed / 10).name});
    Timeline single(file, lineup);
    replay(single);
    Timeline runs(file, lineup, History::none);
    while (runs.has_future()) {
      runs.forward(Detail::totals, static_cast<std::int64_t>(2 + seed * seed % 50));
    }
    SCOPED_TRACE(format_game_file(file));
    ASSERT_EQ(runs.position(), single.position());
    ASSERT_EQ(runs.game().state().status, single.game().state().status);
    ASSERT_EQ(runs.game().state().heading, single.game().state().heading);
    ASSERT_EQ(runs.game().snake().segments(), single.game().snake().segments());
    ASSERT_EQ(runs.leader().total(), single.leader().total());
    crashes += runs.game().crashed() ? 1 : 0;

    // The plain build's loop is the one that is timed.
    PlannedFood food(file.food);
    Game plain(file.setup, find_variant(lineup.variants[0]->name, Build::plain), food);
    plain.play(single.headings());
    ASSERT_EQ(plain.state().status, single.game().state().status);
    ASSERT_EQ(plain.snake().segments(), single.game().snake().segments());
  }
  EXPECT_GT(crashes, 50);
}

}  // namespace
}  // namespace snake::bench
