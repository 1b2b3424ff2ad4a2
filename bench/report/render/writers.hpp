// The report in each of its forms.
#pragma once

#include <string>

#include "report/document/document.hpp"

namespace snake::report {

// One file, with no script and nothing to fetch.
std::string write_html(const Document& document);

// It refers to each chart as ID.svg.
std::string write_markdown(const Document& document);

// One row for each benchmark.
std::string write_csv(const Results& results);

// One row for each point of the chart, under the name that the chart gives its line.
std::string write_csv(const Chart& chart);

// Aligned columns, for a terminal.
std::string write_columns(const Table& table);

// The text of style.css, which CMake embeds.
extern const char* const kStyleSheet;

}  // namespace snake::report
