// What sections are made of: figures in words, and charts from results.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/analysis/conclusions.hpp"

namespace snake::report {

using document::absent;
using document::BarGroup;
using document::Bars;
using document::Chart;
using document::Entry;
using document::entry_of;
using document::Plot;
using document::rounded;
using document::Section;
using document::Style;
using document::Table;
using document::Terms;

// A doubtful figure gets a "perhaps".
std::string show_time(const Figure& figure);

// "about 3.1 times as long as", or "about as long as" for a tie
std::string times_as_long(const Figure& a, const Figure& b);

// The sentences that are not empty, one after another.
std::string sentences(Names parts);

// A slope, and the class that it is close to.
Entry slope_entry(const std::optional<double>& slope, const std::string& variable = "n");

// The exact reads and writes, with the time in small print.
Entry work_entry(const Results& results, const Series& series, std::size_t length);

// The same in every chart. A body has one colour and marker; it is solid with a grid, and dashed
// when it is searched.
Style style_of(const Results& results, const std::string& subject);

// A subject's figures under the label that the reader sees.
struct Column {
  std::string label;
  Style style;
  Curve curve;
};

// `kind` gives the family and the board. Without a counter, the figures are times.
std::vector<Column> columns_of(const Results& results, const Series& kind, const Names& subjects,
                               const std::string& counter = "");

Plot plot_by_length(std::string y_label, const std::vector<Column>& columns,
                    Unit unit = Unit::nanoseconds);
Plot plot_by_fill(std::string y_label, const std::vector<Column>& columns, Scale scale);

// A bar for each column's first figure.
BarGroup bars_of(std::string title, Unit unit, const std::vector<Column>& columns);

// Marks the range in which two lines tie, if they cross in the plot. `what` is a clause such as
// "ring overtakes array".
void mark_crossover(Plot& plot, const std::string& what, const Crossover& crossover,
                    Scale scale = {});

}  // namespace snake::report
