// Each of these is one <svg> element, which is also a whole SVG file.
#pragma once

#include <string>

#include "report/document/document.hpp"
#include "report/render/drawing.hpp"

namespace snake::report {

// The chart must have been through prepare_for_drawing(), and have a line.
std::string draw_svg(const Chart& chart, Medium medium);

std::string draw_svg(StructuresPicture picture, Medium medium);

}  // namespace snake::report
