#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>

#include "app/modes.hpp"
#include "console/process.hpp"

namespace snake {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) {
    list.push_back({cell.x, cell.y});
  }
  return list;
}

Json to_json(const Lane& lane) {
  const GameState& state = lane.game().state();
  const Cost& cost = lane.total();
  const auto tracked = [&](std::uint64_t count) {
    return lane.probe().is_tracked() ? Json(count) : Json(nullptr);
  };
  return {{"variant", lane.name()},
          {"status", name_of(state.status)},
          {"moves", state.moves},
          {"eaten", state.eaten},
          {"score", state.score},
          {"length", state.length},
          {"tick_ms", lane.game().tick_ms()},
          {"snake", to_json(lane.game().snake().segments())},
          {"food", to_json(state.food)},
          {"cost",
           {{"reads", tracked(cost.reads)},
            {"writes", tracked(cost.writes)},
            {"hops", tracked(cost.hops)},
            {"allocations", cost.allocations}}}};
}

}  // namespace

Driver::Driver(const Options& options, const Lineup& lineup, Keeper& keeper)
    : options_(options),
      keeper_(keeper),
      timeline_(load_game(options), lineup, options.record ? History::record : History::none),
      pilot_(timeline_.game()) {
  if (options.record) {
    console::catch_stop_requests();
  }
}

Driver::~Driver() {
  keeper_.keep_recording(timeline_);
  keeper_.keep_unmet(timeline_);
}

bool Driver::advance(Detail detail) {
  const Game& game = timeline_.game();
  if (!game.running() || game.state().moves >= options_.max_moves || console::stop_requested()) {
    return false;
  }
  if (timeline_.is_replaying()) {
    timeline_.forward(detail);
    return true;
  }
  if (!options_.autopilot) {
    return false;
  }
  if (pilot_.is_stuck()) {
    keeper_.warn("the autopilot has long stopped eating, so the game ends here");
    return false;
  }
  const bool has_a_limit = options_.max_moves < INT64_MAX || options_.to;
  if (game.setup().rules.growth == 0 && !has_a_limit &&
      std::cmp_greater_equal(game.state().eaten, game.setup().arena.open_count())) {
    keeper_.warn("with growth 0 the game would never end; --max-moves plays on further");
    return false;
  }
  timeline_.steer(pilot_.choose(), detail);
  return true;
}

void run_headless(const Options& options, const Lineup& lineup, Keeper& keeper) {
  Driver driver(options, lineup, keeper);
  while (driver.advance()) {
  }
  Json results = Json::array();
  for (const Lane& lane : driver.timeline().lanes()) {
    results.push_back(to_json(lane));
  }
  const std::string text = (results.size() == 1 ? results.front() : results).dump();
  if (std::puts(text.c_str()) == EOF || std::fflush(stdout) != 0) {
    throw std::runtime_error(fmt::format("cannot write the result: {}", std::strerror(errno)));
  }
}

}  // namespace snake
