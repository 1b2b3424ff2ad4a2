#pragma once

#include <cstdint>
#include <string>

#include "report/compose/document.hpp"

namespace snake::report {

// A chart is laid out twice, because shrinking a slide to a phone's width makes its text
// unreadable.
enum class Medium : std::uint8_t { slide, phone };

// One <svg> element, which is also a whole SVG file. The chart must have a dot.
std::string draw_chart(const Chart& chart, Medium medium);

}  // namespace snake::report
