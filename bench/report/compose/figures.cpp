#include "report/compose/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <span>

namespace snake::report {
namespace {

// Okabe and Ito's colours, which colour-blind readers can tell apart. A twin is a dashed copy of
// its variant.
constexpr std::array<std::pair<std::string_view, Style>, 12> kStyles{{
    {"array", {"#d55e00", Marker::circle}},
    {"singly", {"#cc79a7", Marker::square}},
    {"doubly", {"#0072b2", Marker::diamond}},
    {"ring", {"#009e73", Marker::triangle}},
    {"std-vector", {"#d55e00", Marker::circle, true}},
    {"std-forward-list", {"#cc79a7", Marker::square, true}},
    {"std-list", {"#0072b2", Marker::diamond, true}},
    {"ring-x5", {"#009e73", Marker::triangle, true}},
    {"deque-grid", {"#e69f00", Marker::wedge, true}},
    {"deque-set", {"#56b4e9", Marker::square, true}},
    {"deque-index", {"#3b4452", Marker::cross, true}},
    {"empty", {"#8a93a0", Marker::circle, true}},
}};

constexpr std::array<Style, 3> kGuestStyles{
    {{"#000", Marker::star}, {"#000", Marker::wedge}, {"#000", Marker::cross}}};

// "256", "4K", "1M"
std::string compact(std::size_t length) {
  if (length % 1024 != 0) {
    return show(length);
  }
  const std::size_t thousands = length / 1024;
  return thousands % 1024 == 0 ? show(thousands / 1024) + 'M' : show(thousands) + 'K';
}

}  // namespace

void Section::add(Paragraph paragraph) {
  if (!paragraph.empty()) {
    blocks.emplace_back(std::move(paragraph));
  }
}

void Section::add(Chart chart) {
  // Zero has no place on a logarithmic axis.
  for (Line& line : chart.lines) {
    std::erase_if(line.dots, [](const Dot& dot) { return dot.y.low < 1e-9; });
  }
  std::erase_if(chart.lines, [](const Line& line) { return line.dots.empty(); });
  if (!chart.lines.empty()) {
    blocks.emplace_back(std::move(chart));
  }
}

void Section::add(Table table) {
  for (const std::vector<Entry>& row : table.rows) {
    for (std::size_t i = 1; i < row.size(); ++i) {
      if (row[i].tone != Entry::Tone::absent) {
        blocks.emplace_back(std::move(table));
        return;
      }
    }
  }
}

const bench::Structure* find_structure(const std::string& name) {
  using List = std::span<const bench::Structure>;
  for (const List list : {List(bench::kVariants), List(bench::kBaselines)}) {
    for (const bench::Structure& structure : list) {
      if (structure.name == name) {
        return &structure;
      }
    }
  }
  return nullptr;
}

Names guests_of(const Results& results) {
  Names names = results.subjects("step");
  std::erase_if(names, [](const std::string& name) { return find_structure(name) != nullptr; });
  return names;
}

Names variants_of(const Results& results) {
  return bench::names_of(bench::kVariants, guests_of(results));
}

Names structures_of(const Results& results) {
  Names names = variants_of(results);
  const Names baselines = bench::names_of(bench::kBaselines);
  names.insert(names.end(), baselines.begin(), baselines.end());
  return names;
}

Style style_of(const Results& results, const std::string& subject) {
  for (const auto& [name, style] : kStyles) {
    if (name == subject) {
      return style;
    }
  }
  const Names guests = guests_of(results);
  const auto place = std::find(guests.begin(), guests.end(), subject) - guests.begin();
  return kGuestStyles[static_cast<std::size_t>(place) % kGuestStyles.size()];
}

std::vector<Column> time_columns(const Results& results, const std::string& family,
                                 const Names& subjects, const std::string& board) {
  std::vector<Column> columns;
  columns.reserve(subjects.size());
  for (const std::string& name : subjects) {
    columns.push_back({name, style_of(results, name), results.times({family, name, board})});
  }
  return columns;
}

Names fastest(const std::vector<Column>& columns, std::size_t length) {
  std::optional<Figure> least;
  for (const Column& column : columns) {
    const std::optional<Figure> figure = at(column.curve, length);
    if (figure && (!least || figure->median < least->median)) {
      least = figure;
    }
  }
  Names names;
  for (const Column& column : columns) {
    if (column.curve.contains(length) && ties(column.curve.at(length), *least)) {
      names.push_back(column.label);
    }
  }
  return names;
}

Chart chart_by_length(Chart frame, const std::vector<Column>& columns) {
  frame.x_label = "Length, log scale (1K = 1,024)";
  std::set<std::size_t, std::greater<>> lengths;
  for (const Column& column : columns) {
    frame.lines.push_back({column.label, column.style});
    for (const auto& [length, figure] : column.curve) {
      frame.lines.back().dots.push_back(
          {static_cast<double>(length), figure, "length " + show(length)});
      lengths.insert(length);
    }
  }
  for (const std::size_t length : lengths) {
    frame.x_ticks.push_back({static_cast<double>(length), compact(length)});
  }
  return frame;
}

Chart bar_chart(Chart frame, const std::vector<Column>& columns) {
  frame.kind = Chart::Kind::bars;
  return chart_by_length(std::move(frame), columns);
}

Table table_by_length(std::string caption, const std::vector<Column>& columns,
                      const std::vector<std::size_t>& lengths, Unit unit) {
  Table table{std::move(caption), {"Length"}};
  for (const Column& column : columns) {
    table.header.push_back(column.label);
  }
  for (const std::size_t length : lengths) {
    const Names best = fastest(columns, length);
    table.rows.push_back({{show(length)}});
    for (const Column& column : columns) {
      Entry entry = entry_of(at(column.curve, length), unit);
      if (std::count(best.begin(), best.end(), column.label) > 0) {
        entry.tone = Entry::Tone::best;
      }
      table.rows.back().push_back(entry);
    }
  }
  return table;
}

Table folded(Table table) {
  table.folded = true;
  return table;
}

Entry entry_of(const std::optional<Figure>& figure, Unit unit) {
  if (!figure) {
    return absent();
  }
  const double percent = std::ceil(100 * figure->spread());
  return {show(figure->median, unit), percent > 0 ? fmt::format("±{:.0f}%", percent) : ""};
}

Entry absent(std::string why) { return {std::move(why), "", Entry::Tone::absent}; }

std::string growth_class(int power, const std::string& variable) {
  return power == 0 ? "O(1)" : fmt::format("O({}{})", variable, power == 2 ? "²" : "");
}

Entry slope_entry(const std::optional<double>& slope, const std::string& variable) {
  if (!slope) {
    return absent();
  }
  const double nearest = std::round(*slope);
  const bool close = std::abs(*slope - nearest) <= 0.3 && nearest >= 0 && nearest <= 2;
  return {fmt::format("{:.2f}", std::abs(*slope) < 0.005 ? 0 : *slope),
          close ? growth_class(static_cast<int>(nearest), variable) : "no clear class"};
}

std::string times_as_long(const Figure& a, const Figure& b) {
  return ties(a, b) ? "about as long as" : show(a.median / b.median, Unit::times) + " as long as";
}

std::string show_time(const Figure& figure) { return show(figure.median, Unit::nanoseconds); }

}  // namespace snake::report
