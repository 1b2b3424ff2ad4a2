// Wraps data in the one page that shows races and traces. The result loads no other file.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace snake {

// `recording` is the JSON of a RaceRecorder.
std::string race_page(std::string_view recording);

// One trace, or two to show side by side, each as JSON, packed or not.
std::string trace_page(std::span<const std::string> traces);

}  // namespace snake
