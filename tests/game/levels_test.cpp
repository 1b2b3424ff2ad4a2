#include "gamefile/levels.hpp"

#include <gmock/gmock.h>

#include "tests/game/played_game.hpp"

namespace snake {
namespace {

TEST(Levels, AreWonByTheAutopilotOn20Seeds) {
  ASSERT_EQ(levels().size(), 12U);
  for (const Level& level : levels()) {
    for (const char* variant : {"array", "ring"}) {  // their food differs
      for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        EXPECT_EQ(PlayedGame(load_level(level, {.seed = seed}), variant).to_the_end().status,
                  Status::won)
            << level.name << " on " << variant << " with seed " << seed;
      }
    }
  }
}

TEST(Levels, AreFoundByNameOrNumberAndFollowEachOther) {
  EXPECT_EQ(find_level("Four Rooms").name, "four-rooms");
  EXPECT_EQ(&find_level("12"), &levels().back());
  EXPECT_EQ(level_after(levels()[0]), &levels()[1]);
  EXPECT_EQ(level_after(levels().back()), nullptr);
  for (const char* name : {"0", "13", "", "swamp"}) {
    EXPECT_THAT([&] { find_level(name); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("meadow, pond")));
  }
}

}  // namespace
}  // namespace snake
