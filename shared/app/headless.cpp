#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include "app/modes.hpp"
#include "tui/prints.hpp"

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

void run_headless(const Options& options, const Lineup& lineup, GameSaver& saver) {
  const PrintsToStandardError prints;
  HeadlessGame game(options, lineup, saver);
  const bool agreed = game.run_and_save([&] {
    while (game.advance()) {
    }
  });
  if (!agreed) {
    return;
  }
  Json results = Json::array();
  for (const Lane& lane : game.timeline().lanes()) {
    results.push_back(to_json(lane));
  }
  const std::string text = (results.size() == 1 ? results.front() : results).dump();
  std::FILE* out = prints.real_output();
  if (out == nullptr || std::fprintf(out, "%s\n", text.c_str()) < 0 || std::fflush(out) != 0) {
    throw std::runtime_error(fmt::format("cannot write the result: {}", std::strerror(errno)));
  }
}

}  // namespace snake
