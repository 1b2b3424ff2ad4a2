#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/app/games.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// All that can be seen of a timeline's position, addresses and slots aside.
std::string describe(const Timeline& timeline) {
  std::string text;
  for (const Lane& lane : timeline.lanes()) {
    const GameState& state = lane.game().state();
    text += fmt::format("{} {} {} {} {}:", lane.name(), name_of(state.status), state.moves,
                        state.score, state.pending_growth);
    for (const Cost& cost : {lane.total(), lane.probe().last_move().cost()}) {
      text += fmt::format(" {}/{}/{}/{}", cost.reads, cost.writes, cost.hops, cost.allocations);
    }
    for (const std::vector<Cell>& cells :
         {lane.game().snake().segments(),
          std::vector<Cell>(state.food.begin(), state.food.end())}) {
      for (const Cell cell : cells) {
        text += fmt::format(" {},{}", cell.x, cell.y);
      }
    }
  }
  return text;
}

std::string describe_replay(const Timeline& timeline, const Lineup& lineup) {
  Timeline again(game_of(format_game_file(timeline.recording())), lineup);
  replay(again);
  return describe(again);
}

Cost cost_of(std::string_view variant, const std::string& text) {
  Timeline timeline(game_of(text), lineup_of({variant}));
  replay(timeline);
  return timeline.lanes().front().total();
}

TEST(Cost, OfAPlainMoveOfFiveSegments) {
  const std::string game = "board:\n>>>>@..\n.......\nfood: none\nmoves: R";
  EXPECT_EQ(cost_of("array", game), (Cost{1 + 5 + 4, 5 + 1, 0, 0}));
  EXPECT_EQ(cost_of("singly", game), (Cost{1 + 11 + 11, 5 + 1, 12, 0}));
  EXPECT_EQ(cost_of("doubly", game), (Cost{1 + 11 + 2, 2 + 1, 8, 0}));
  EXPECT_EQ(cost_of("ring", game), (Cost{2, 3, 0, 0}));
}

TEST(Cost, CountsANodeAMealAndNothingOfTheGamesOwn) {
  const std::string game = "board:\n>@*....\n.......\nfood: 3,0 4,0 0,1\nmoves: R3";
  EXPECT_EQ(cost_of("array", game).allocations, 0U);
  EXPECT_EQ(cost_of("singly", game).allocations, 3U);
  EXPECT_EQ(cost_of("doubly", game).allocations, 3U);
}

TEST(Cost, LeavesOutSettingUpAndAFatalMove) {
  EXPECT_EQ(cost_of("doubly", "seed: 1"), Cost{});
  const std::string game = "board:\n>>>>@.\n......\nfood: none\nmoves: D L";
  EXPECT_EQ(cost_of("doubly", game + " U"), cost_of("doubly", game));
}

TEST(Cost, LeavesOutATrackedCopyInALocal) {
  const std::vector<Counted<int>> stored(1, 7);
  Cost cost;
  const auto copy_and_use = [](const Counted<int>& original) {
    const auto copy = original;  // NOLINT(performance-unnecessary-copy-initialization)
    return copy + copy;
  };
  int (*volatile not_inlined)(const Counted<int>&) = copy_and_use;
  {
    const Meter meter(cost);
    EXPECT_EQ(not_inlined(stored[0]), 14);
  }
  EXPECT_EQ(cost, (Cost{1, 0, 0, 0}));
}

TEST(Timeline, StepsBackToTheSameSlotsAndCounts) {
  Timeline timeline(game_of("size: 10x10\nseed: 4"), lineup_of({"array", "ring"}));
  fly(timeline, 900);
  Autopilot pilot(timeline.game());
  const auto look = [&] {
    return draw_memory_view(timeline.lanes()[0], {80, 40}).text() +
           draw_memory_view(timeline.lanes()[1], {80, 40}).text();
  };
  std::vector<std::string> seen;
  while (timeline.position() <= 1000) {
    seen.push_back(look());
    timeline.steer(pilot.choose(), Detail::addresses);
  }
  for (; !seen.empty(); seen.pop_back()) {
    timeline.back();
    ASSERT_EQ(look(), seen.back()) << timeline.position();
  }
}

TEST(Timeline, StepsBackAndForthAcrossCheckpoints) {
  for (const char* game : {"seed: 2\nsize: 12x12\nwrap: yes", "seed: 2\nrules: classic-ring",
                           "seed: 2\nsize: 40x40\npending-growth: 1100"}) {
    Timeline timeline(game_of(game), all_four());
    fly(timeline, 1040);
    Autopilot pilot(timeline.game());
    std::vector<std::string> seen;
    while (timeline.position() < 1110) {
      seen.push_back(describe(timeline));
      timeline.steer(pilot.choose());
    }
    const std::string end = describe(timeline);
    for (; !seen.empty(); seen.pop_back()) {
      timeline.back();
      ASSERT_EQ(describe(timeline), seen.back()) << game;
    }
    replay(timeline);
    EXPECT_EQ(describe(timeline), end) << game;
  }
}

TEST(Timeline, GoesOnFromAnyPointAndRecordsTheNewFuture) {
  Timeline timeline(game_of("size: 12x12\nseed: 9"), all_four());
  fly(timeline, 1120);
  for (int i = 0; i < 40; ++i) {
    timeline.back();
  }
  timeline.steer({});
  EXPECT_FALSE(timeline.has_future());
  fly(timeline, 100);
  timeline.back();
  timeline.forward();
  EXPECT_EQ(describe_replay(timeline, all_four()), describe(timeline));
}

TEST(Timeline, TakesBackAFatalMove) {
  Timeline timeline(game_of("board:\n>@\n..\nfood: none\nmoves: R"), all_four());
  replay(timeline);
  EXPECT_EQ(timeline.game().state().status, Status::hit_wall);
  EXPECT_EQ(describe_replay(timeline, all_four()), describe(timeline));
  timeline.back();
  timeline.steer(Direction::down);
  EXPECT_THAT(timeline.game().snake().segments(), ElementsAre(Cell{1, 1}, Cell{1, 0}));
}

TEST(Timeline, RecordsFoodThatCameLateBecauseAListRanShort) {
  for (const char* list : {"food: 3,0", "food: 3,0 4,0\nfoods: 3"}) {
    Timeline timeline(game_of(fmt::format("board:\n>>@.....\n........\n{}\nmoves: R4", list)),
                      all_four());
    replay(timeline);
    EXPECT_THAT(timeline.game().state().food, ElementsAre());
    fly(timeline, 20);
    EXPECT_GT(timeline.game().state().eaten, 2);
    EXPECT_EQ(describe_replay(timeline, all_four()), describe(timeline)) << list;
  }
}

TEST(Timeline, RefusesBlockedFoodUntilSomeoneSteers) {
  const std::string game = "board:\n>>@*..\n......\nfood: 2,0 5,1\n";
  Timeline scripted(game_of(game + "moves: R"), all_four());
  EXPECT_THAT([&] { scripted.forward(); },
              ThrowsMessage<InputError>(HasSubstr("test.snake:4: food 2,0 is due after move 1")));
  Timeline steered(game_of(game), all_four());
  steered.steer({});
  EXPECT_THAT(steered.game().state().food, ElementsAre(Cell{5, 1}));
}

TEST(Timeline, RewindsTheFoodListWithTheGame) {
  Timeline timeline(game_of("board:\n>>@*..\n......\nfood: 4,0 5,0 0,1\nmoves: R3"), all_four());
  replay(timeline);
  timeline.back();
  timeline.back();
  timeline.steer({});
  EXPECT_THAT(timeline.game().state().food, ElementsAre(Cell{5, 0}));
}

TEST(Race, UsesTheLeadersFoodAndEachPaysWhatItWouldAlone) {
  Timeline race(game_of("size: 8x8\nseed: 5"), all_four());
  Timeline ring(game_of("size: 8x8\nseed: 5"), lineup_of({"ring"}));
  fly(race, 300);
  fly(ring, 300);
  EXPECT_EQ(race.game().snake().segments(), ring.game().snake().segments());
  for (const Lane& lane : race.lanes()) {
    EXPECT_EQ(lane.total(), cost_of(lane.name(), format_game_file(race.recording())))
        << lane.name();
  }
}

TEST(Race, NamesAVariantThatDisagrees) {
  // It does not know the arena's wall, so it plays on where the others have crashed.
  const Variant blind{"blind", Build::counted, [](const Arena& arena, std::span<const Cell> body) {
                        static const Arena kNoWalls(arena.width(), arena.height());
                        return find_variant("array", Build::counted).make(kNoWalls, body);
                      }};
  Lineup lineup = all_four();
  lineup.variants.push_back(&blind);
  Timeline race(game_of("board:\n>@.#.\n.....\nfood: none\nmoves: R3"), lineup);
  EXPECT_THAT([&] { replay(race); }, ThrowsMessage<std::logic_error>(
                                         "blind disagrees with ring about the status at move 2"));
}

}  // namespace
}  // namespace snake
