#pragma once

#include <functional>
#include <string>

#include "replay/timeline.hpp"

namespace snake {

// The HTML of a page that steps through a race from the timeline's position. `advance` makes one
// move with Detail::addresses, or returns false at the end.
std::string make_race_page(const Timeline& timeline, const std::function<bool()>& advance);

}  // namespace snake
