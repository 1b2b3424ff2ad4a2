// What can stand beside the board. Each panel fills the size that it is given.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "console/canvas.hpp"
#include "replay/lane.hpp"

namespace snake {

inline constexpr console::Size kSmallestPanel{34, 18};

// The lane's real memory, with what the last move read and wrote.
console::Canvas draw_memory_view(const Lane& lane, console::Size size);

// Each lane's cost for this move and in all, and a plot of it as the snake grew.
console::Canvas draw_race_view(std::span<const Lane> lanes, console::Size size);

// A count in at most six characters, such as 123456 or 12.3M.
std::string short_count(std::uint64_t count);

}  // namespace snake
