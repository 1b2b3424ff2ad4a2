// The pieces that the sections are made of.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/compose/document.hpp"
#include "suite/catalogue.hpp"

namespace snake::report {

using Names = std::vector<std::string>;

inline const std::string kNotMeasured = "not measured";

// The answer to a question that the results say nothing about.
inline const std::string kNoAnswer = "This run did not measure it.";

// The students' variants in the results, and those with the four published ones before them.
Names guests_of(const Results& results);
Names variants_of(const Results& results);

// Those, and the baselines.
Names structures_of(const Results& results);

// Null for a student's variant.
const bench::Structure* find_structure(const std::string& name);

// The same in every chart.
Style style_of(const Results& results, const std::string& subject);

// A subject's figures under the label that the reader sees.
struct Column {
  std::string label;
  Style style;
  Curve curve;
};

std::vector<Column> time_columns(const Results& results, const std::string& family,
                                 const Names& subjects, const std::string& board = "");

// The labels of the least figure at this length and of those that tie with it.
Names fastest(const std::vector<Column>& columns, std::size_t length);

// `frame` gives the id, the title, the y label and the unit.
Chart chart_by_length(Chart frame, const std::vector<Column>& columns);
Chart bar_chart(Chart frame, const std::vector<Column>& columns);

// A row for each length, with the least figure and its ties marked.
Table table_by_length(std::string caption, const std::vector<Column>& columns,
                      const std::vector<std::size_t>& lengths, Unit unit = Unit::nanoseconds);
Table folded(Table table);

Entry entry_of(const std::optional<Figure>& figure, Unit unit = Unit::nanoseconds);
Entry absent(std::string why = kNotMeasured);

// "O(1)", "O(n)" or "O(n²)", for some variable n.
std::string growth_class(int power, const std::string& variable = "n");

// A slope, and the class that it is close to, if any.
Entry slope_entry(const std::optional<double>& slope, const std::string& variable = "n");

// "3.1× as long as", or "about as long as" for a tie
std::string times_as_long(const Figure& a, const Figure& b);

std::string show_time(const Figure& figure);

}  // namespace snake::report
