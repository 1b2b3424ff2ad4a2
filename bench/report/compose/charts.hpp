// Charts from results.
#pragma once

#include <string>
#include <vector>

#include "report/analysis/crossover.hpp"
#include "report/document/chart.hpp"

namespace snake::report {

// The same in every chart.
Style style_of(const Results& results, const std::string& subject);

// A subject's figures under the label that the reader sees.
struct Column {
  std::string label;
  Style style;
  Curve curve;
  bool stressed = false;
};

std::vector<Column> time_columns(const Results& results, const std::string& family,
                                 const Names& subjects, const Names& stressed = {},
                                 const std::string& board = "");

// `frame` gives the id, the title, the y label and the unit.
Chart chart_by_length(Chart frame, const std::vector<Column>& columns);
Chart chart_by_fill(Chart frame, const std::vector<Column>& columns, Scale scale);
Chart bar_chart(Chart frame, const std::vector<Column>& columns);

// Marks the crossover, unless it lies outside the chart. `what` is a clause such as "ring overtakes
// array".
void mark_crossover(Chart& chart, const std::string& what, const Crossover& crossover,
                    Scale scale = {});

}  // namespace snake::report
