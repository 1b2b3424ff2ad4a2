#include "report/compose/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/analysis/subjects.hpp"

namespace snake::report {
namespace {

// A twin has its variant's colour and a hollow copy of its marker.
constexpr std::array<std::pair<std::string_view, Style>, 12> kStyles{{
    {"array", {Colour::red, Marker::circle, Dash::dashes}},
    {"singly", {Colour::pink, Marker::square, Dash::dots}},
    {"doubly", {Colour::blue, Marker::diamond, Dash::dash_dot}},
    {"ring", {Colour::green, Marker::triangle}},
    {"std-vector", {Colour::red, Marker::circle, Dash::long_dashes, true}},
    {"std-forward-list", {Colour::pink, Marker::square, Dash::sparse, true}},
    {"std-list", {Colour::blue, Marker::diamond, Dash::dash_dots, true}},
    {"ring-x5", {Colour::green, Marker::triangle, Dash::solid, true}},
    {"deque-grid", {Colour::gold, Marker::wedge, Dash::long_dashes, true}},
    {"deque-set", {Colour::purple, Marker::square, Dash::dots, true}},
    {"deque-index", {Colour::grey, Marker::cross, Dash::dash_dots, true}},
    {"empty", {Colour::grey, Marker::circle, Dash::dots, true}},
}};
constexpr Style kBareStyle{Colour::purple, Marker::diamond, Dash::dashes, true};
constexpr std::array kStudentMarkers{Marker::star, Marker::wedge, Marker::cross};

// "256", "4K", "1M"
std::string short_length(std::size_t length) {
  if (length % 1024 != 0) {
    return show(length);
  }
  const std::size_t thousands = length / 1024;
  return thousands % 1024 == 0 ? show(thousands / 1024) + 'M' : show(thousands) + 'K';
}

// As many decimals as keep a board that is not full under 100%.
std::string short_percent(double percent) {
  const int decimals = percent < 99.05 ? 0 : percent < 99.94 ? 1 : 2;
  return fmt::format("{:.{}f}%", percent, decimals);
}

template <typename Describe>
void add_lines(Chart& chart, const std::vector<Column>& columns, Scale scale, Describe describe) {
  for (const Column& column : columns) {
    Line line{.label = column.label, .style = column.style, .stressed = column.stressed};
    for (const auto& [length, figure] : column.curve) {
      line.dots.push_back({scale.x_of(length), figure, length, describe(length)});
    }
    chart.lines.push_back(std::move(line));
  }
}

}  // namespace

Style style_of(const Results& results, const std::string& subject) {
  for (const auto& [name, style] : kStyles) {
    if (name == subject) {
      return style;
    }
  }
  if (subject == bare_name(results)) {
    return kBareStyle;
  }
  const Names students = students_of(results);
  const auto place = std::find(students.begin(), students.end(), subject) - students.begin();
  return {Colour::ink, kStudentMarkers[static_cast<std::size_t>(place) % kStudentMarkers.size()],
          Dash::sparse};
}

std::vector<Column> time_columns(const Results& results, const std::string& family,
                                 const Names& subjects, const Names& stressed,
                                 const std::string& board) {
  std::vector<Column> columns;
  columns.reserve(subjects.size());
  for (const std::string& name : subjects) {
    columns.push_back({name, style_of(results, name), results.times({family, name, board}),
                       is_among(stressed, name)});
  }
  return columns;
}

Chart chart_by_length(Chart frame, const std::vector<Column>& columns) {
  frame.x_name = "Length";
  frame.x_label = "Length (log scale; 1K = 1,024)";
  std::set<std::size_t, std::greater<>> lengths;
  add_lines(frame, columns, {}, [&](std::size_t length) {
    lengths.insert(length);
    return show(length);
  });
  if (!lengths.empty() && *lengths.begin() >= 1'048'576) {
    frame.x_label = "Length (log scale; 1K = 1,024 and 1M = 1,024K)";
  }
  for (const std::size_t length : lengths) {
    frame.x_ticks.push_back({static_cast<double>(length), short_length(length)});
  }
  return frame;
}

Chart chart_by_fill(Chart frame, const std::vector<Column>& columns, Scale scale) {
  frame.x_name = "Fill";
  frame.x_label = "How full the board is (both ends are stretched)";
  frame.tick_rows = {"Full", "Cells left"};
  add_lines(frame, columns, scale, [&](std::size_t length) {
    const double x = scale.x_of(length);
    return scale.is_nearly_full(x) ? fmt::format("{:.0f} left", scale.cells_left(x))
                                   : fmt::format("{:.0f}% full", scale.percent_full(x));
  });
  const auto add_tick = [&](double left) {
    if (left >= 1 && left < scale.cells) {
      const double x = (scale.cells - left) / left;
      frame.x_ticks.push_back({x, short_percent(scale.percent_full(x)), show(left, Unit::count)});
    }
  };
  add_tick(1);
  for (const double percent : {50, 1, 90, 10, 99, 98, 97, 70, 30}) {
    add_tick(scale.cells - std::round(scale.cells * percent / 100));
  }
  add_tick(4);
  add_tick(8);
  return frame;
}

Chart bar_chart(Chart frame, const std::vector<Column>& columns) {
  frame.kind = Chart::Kind::bars;
  frame.x_name = "Name";
  add_lines(frame, columns, {}, [](std::size_t length) { return show(length); });
  return frame;
}

void mark_crossover(Chart& chart, const std::string& what, const Crossover& crossover,
                    Scale scale) {
  if (crossover.can_be_marked()) {
    chart.marks.push_back({crossover.likeliest, crossover.y, crossover.earliest, crossover.latest,
                           fmt::format("{} {}.", what, crossover_in_words(crossover, scale))});
  }
}

}  // namespace snake::report
