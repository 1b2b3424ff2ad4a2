#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "game/autopilot.hpp"
#include "replay/timeline.hpp"

namespace snake {

inline GameFile game_of(const std::string& text) { return parse_game_file(text, "test.snake"); }

// The last one leads.
inline Lineup lineup_of(std::initializer_list<std::string_view> names) {
  Lineup lineup{.variants = {}, .leader = names.size() - 1};
  for (const std::string_view name : names) {
    lineup.variants.push_back(&find_variant(name, Build::counted));
  }
  return lineup;
}

inline Lineup all_four() { return lineup_of({"array", "singly", "doubly", "ring"}); }

inline void replay(Timeline& timeline) {
  while (timeline.has_future()) {
    timeline.forward(Detail::addresses);
  }
}

inline void fly(Timeline& timeline, int moves) {
  Autopilot pilot(timeline.game());
  for (int i = 0; i < moves && timeline.game().running(); ++i) {
    timeline.steer(pilot.choose(), i + 1 == moves ? Detail::addresses : Detail::counts);
  }
}

}  // namespace snake
