// The memory view and the page's data, for the four variants and for a student's.
#include <nlohmann/json.hpp>

#include "page/race_data.hpp"
#include "tests/app/games.hpp"
#include "tests/support/scratch.hpp"
#include "tui/panels.hpp"

namespace snake {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kFiveMoves = "board:\n>>@*......\n..........\nfood: 0,1\nmoves: R5";

std::string view_of(const Timeline& timeline) {
  return draw_memory_view(timeline.lanes().front(), {34, 22}).text();
}

TEST(TailFirstList, IsDrawnFromItsTailWithItsEndsNamed) {
  Timeline timeline(game_of(kFiveMoves), lineup_of({"tail-first"}));
  EXPECT_THAT(view_of(timeline), HasSubstr("tail -> A\n"));
  timeline.forward(Detail::addresses);
  timeline.forward(Detail::addresses);
  const std::string view = view_of(timeline);
  EXPECT_THAT(view, HasSubstr("tail -> B RW\n"));
  EXPECT_THAT(view, HasSubstr("   B 1,0 R     C R  tail\n"));
  EXPECT_THAT(view, HasSubstr("   A 4,0 RW null RW head\n"));
}

TEST(TailFirstList, NamesEachPointerThatItsDiagramAdds) {
  setenv("NAME_POINTERS", "1", 1);
  const Timeline timeline(game_of(kFiveMoves), lineup_of({"tail-first"}));
  EXPECT_THAT(view_of(timeline), HasSubstr("\noldest_ -> A    newest_ -> C\nsecond -> B\n"));
  unsetenv("NAME_POINTERS");
}

TEST(NodeLabels, AreTheSameAfterSteppingBack) {
  Timeline timeline(game_of("size: 6x6\nseed: 2"), lineup_of({"doubly"}));
  Autopilot autopilot(timeline.game());
  std::vector<std::string> seen;
  while (timeline.game().state().length < 30) {
    seen.push_back(view_of(timeline));
    timeline.steer(autopilot.choose(), Detail::addresses);
  }
  EXPECT_THAT(view_of(timeline), HasSubstr("head_ -> AD"));
  for (; !seen.empty(); seen.pop_back()) {
    timeline.back();
    ASSERT_EQ(view_of(timeline), seen.back());
  }
}

// The reads or the writes of one part, by the marks. A grid's tiles are in its own sum already.
int marked(const Json& lane, std::size_t part, std::size_t kind) {
  const Json touched = lane["memory"].value("touched", Json::object());
  int sum = 0;
  for (const auto& [path, counts] : touched.items()) {
    sum += path.starts_with("grid/") ? 0 : counts[2 * part + kind].get<int>();
  }
  return sum;
}

int counted(const Json& lane, std::size_t part, std::size_t kind) {
  int sum = 0;
  for (const std::size_t call : {2 * part, 2 * part + 1}) {
    sum += lane["calls"].value(std::string(kOperationNames[call]), std::vector{0, 0})[kind];
  }
  return sum;
}

TEST(Frame, MarksAddUpToTheCostOfEachPart) {
  Timeline timeline(game_of("size: 4x6\nseed: 3"), all_four());
  Autopilot autopilot(timeline.game());
  while (timeline.game().running()) {
    timeline.steer(autopilot.choose(), Detail::addresses);
    const Json frame = Json::parse(describe_frame(timeline));
    ASSERT_EQ(frame["snake"].size(), frame["length"]);
    for (const Json& lane : frame["lanes"]) {
      ASSERT_THAT(lane.dump(), Not(HasSubstr("elsewhere")));
      for (std::size_t i = 0; i < 2 * kParts; ++i) {
        ASSERT_EQ(marked(lane, i / 2, i % 2), counted(lane, i / 2, i % 2)) << lane;
      }
    }
  }
  EXPECT_EQ(timeline.game().state().length, 24);
}

struct Fault {
  const char* name;
  const char* words;
};

std::ostream& operator<<(std::ostream& out, const Fault& fault) { return out << fault.name; }

class FaultyRace : public Scratch, public testing::WithParamInterface<Fault> {};

TEST_P(FaultyRace, WritesItsPageAndFails) {
  write("a.snake", kFiveMoves);
  const std::string race = fmt::format(
      R"(FAULT={} "$BIN"/test-race a.snake --with tail-first --html a.html)", GetParam().name);
  EXPECT_EQ(shell(race + " --from 5"), 1);
  expect_one_line(GetParam().words);
  EXPECT_THAT(read("a.html"), HasSubstr(GetParam().words));
}

INSTANTIATE_TEST_SUITE_P(
    Faults, FaultyRace,
    testing::Values(Fault{"cell", "tail-first disagrees with ring about the body at move 4"},
                    Fault{"cycle", "at move 4; its check() says: no end"},
                    Fault{"crash", "tail-first crashes in move 4"},
                    Fault{"hang", "tail-first never finishes move 4"}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace snake
