#include "report/document/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace snake::report {
namespace {

// The entries of one row, with the shortest time and its ties marked.
void append_entries(std::vector<Entry>& row, const std::vector<std::optional<Figure>>& figures,
                    Unit unit) {
  std::optional<Figure> least;
  for (const std::optional<Figure>& figure : figures) {
    least = figure && (!least || figure->median < least->median) ? figure : least;
  }
  for (const std::optional<Figure>& figure : figures) {
    row.push_back(entry_of(figure, unit));
    if (unit == Unit::nanoseconds && figure && figures.size() > 1 && ties(*figure, *least)) {
      row.back().tone = Entry::Tone::best;
    }
  }
}

}  // namespace

Entry absent(std::string why) { return {std::move(why), "", Entry::Tone::absent}; }

Entry entry_of(const std::optional<Figure>& figure, Unit unit) {
  if (!figure) {
    return absent();
  }
  const double percent = std::ceil(100 * figure->spread() - 1e-6);
  return {show(figure->median, unit) + (figure->doubtful ? "?" : ""),
          percent > 0 ? fmt::format("±{:.0f}%", percent) : ""};
}

Table numbers_of(const Chart& chart) {
  Table table{.caption = fmt::format("The numbers: {}", chart.title),
              .header = {chart.x_name},
              .folded = !chart.open_numbers};
  if (chart.kind == Chart::Kind::bars) {
    table.header.push_back(chart.y_label);
    for (const Line& line : chart.lines) {
      table.rows.push_back({{line.label}, entry_of(line.dots.front().y, chart.unit)});
    }
    return table;
  }
  std::map<std::size_t, std::pair<std::string, std::vector<std::optional<Figure>>>> by_length;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    table.header.push_back(chart.lines[i].label);
    for (const Dot& dot : chart.lines[i].dots) {
      auto& [where, figures] = by_length[dot.length];
      where = dot.where;
      figures.resize(chart.lines.size());
      figures[i] = dot.y;
    }
  }
  for (const auto& entry : by_length) {
    table.rows.push_back({{entry.second.first}});
    append_entries(table.rows.back(), entry.second.second, chart.unit);
  }
  return table;
}

void Section::add(Paragraph paragraph) {
  if (!paragraph.empty()) {
    blocks.emplace_back(std::move(paragraph));
  }
}

void Section::add(Chart chart) {
  prepare_for_drawing(chart);
  if (!chart.lines.empty()) {
    blocks.emplace_back(std::move(chart));
  }
}

void Section::add(Table table) {
  const auto has_data = [](const std::vector<Entry>& row) {
    return std::any_of(row.begin() + 1, row.end(),
                       [](const Entry& entry) { return entry.tone != Entry::Tone::absent; });
  };
  if (std::any_of(table.rows.begin(), table.rows.end(), has_data)) {
    blocks.emplace_back(std::move(table));
  }
}

void Section::add(Terms terms) {
  if (!terms.items.empty()) {
    blocks.emplace_back(std::move(terms));
  }
}

void Section::answer(std::string text) {
  blocks.emplace_back(Answer{text.empty() ? "This run did not measure it." : std::move(text)});
}

}  // namespace snake::report
