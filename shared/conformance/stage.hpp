#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace snake::conformance {

// In the order in which a student would get them to work. `tests` plays a lecturer's own games.
enum class Stage : std::uint8_t { move, grow, collide, food, full_board, memory, tests };

// The stages that every variant must pass.
inline constexpr std::array kStages{Stage::move, Stage::grow,       Stage::collide,
                                    Stage::food, Stage::full_board, Stage::memory};

constexpr std::string_view name_of(Stage stage) {
  constexpr std::array<std::string_view, 7> kNames{"move",       "grow",   "collide", "food",
                                                   "full-board", "memory", "tests"};
  return kNames[static_cast<std::size_t>(stage)];
}

}  // namespace snake::conformance
