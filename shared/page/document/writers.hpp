// A Document in each of its forms.
#pragma once

#include <string>

#include "page/document/document.hpp"

namespace snake::document {

// One file, with nothing to fetch.
std::string write_html(const Document& document);

// It refers to each chart as ID.svg, and leaves out pickers.
std::string write_markdown(const Document& document);

// A chart is laid out twice, because a wide one that is shrunk to a phone's width cannot be read.
// A file is wide, has the title and the notes in it, and needs no style sheet.
enum class Medium : std::uint8_t { narrow, wide, file };

// One <svg> element. The chart must have been through prepare_for_drawing().
std::string write_svg(const Chart& chart, Medium medium);

// One row for each point or bar.
std::string write_csv(const Chart& chart);

}  // namespace snake::document
