#include "page/document/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace snake::document {
namespace {

bool has_data(const Table& table) {
  return std::any_of(table.rows.begin(), table.rows.end(), [](const std::vector<Entry>& row) {
    return std::any_of(row.begin() + 1, row.end(),
                       [](const Entry& entry) { return entry.tone != Entry::Tone::absent; });
  });
}

bool prepare(Plot& plot, Names& notes) {
  bool doubtful = false;
  for (Line& line : plot.lines) {
    // Zero has no place on a logarithmic axis.
    std::erase_if(line.dots, [](const Dot& dot) { return dot.y.low < 1e-9; });
    for (const Dot& dot : line.dots) {
      doubtful = doubtful || dot.y.doubtful;
    }
  }
  std::erase_if(plot.lines, [](const Line& line) { return line.dots.empty(); });
  std::stable_sort(plot.bands.begin(), plot.bands.end(),
                   [](const Band& a, const Band& b) { return a.from < b.from; });
  for (std::size_t i = plot.bands.size(); i-- > 0;) {
    notes.insert(notes.begin(), fmt::format("{:c}: {}", 'A' + i, plot.bands[i].words));
  }
  if (doubtful) {
    notes.emplace_back("A point in a dotted circle was timed while the machine was slow.");
  }
  return !plot.lines.empty();
}

bool prepare(Bars& groups, Names& /*notes*/) {
  std::erase_if(groups, [](const BarGroup& group) { return group.bars.empty(); });
  return !groups.empty();
}

Table table_of(const Plot& plot) {
  Table table{plot.y_label, {plot.x_label}};
  std::map<double, std::vector<Entry>> rows;
  for (const Line& line : plot.lines) {
    for (const Dot& dot : line.dots) {
      std::vector<Entry>& row = rows[dot.x];
      row.resize(plot.lines.size() + 1, absent("none"));
      row.front() = {dot.where};
      row[table.header.size()] = entry_of(dot.y, plot.unit);
    }
    table.header.push_back(line.label);
  }
  for (auto& entry : rows) {
    table.rows.push_back(std::move(entry.second));
  }
  return table;
}

Table table_of(const Bars& groups) {
  Table table{"", {"Name", "Value"}};
  for (const BarGroup& group : groups) {
    for (const Bar& bar : group.bars) {
      table.rows.push_back({{group.title + ": " + bar.label}, entry_of(bar.figure, group.unit)});
    }
  }
  return table;
}

}  // namespace

Entry absent(std::string why) { return {std::move(why), "", Entry::Tone::absent}; }

Entry entry_of(const std::optional<Figure>& figure, Unit unit) {
  if (!figure) {
    return absent();
  }
  const double percent = std::ceil(100 * figure->spread() - 1e-6);
  return {show(*figure, unit), percent > 0 ? fmt::format("±{:.0f}%", percent) : ""};
}

bool prepare_for_drawing(Chart& chart) {
  return std::visit([&](auto& picture) { return prepare(picture, chart.notes); }, chart.picture);
}

Table numbers_of(const Chart& chart) {
  return std::visit([](const auto& picture) { return table_of(picture); }, chart.picture);
}

void Section::add(Paragraph paragraph) {
  if (!paragraph.empty()) {
    blocks.emplace_back(std::move(paragraph));
  }
}

void Section::add(Chart chart) {
  if (prepare_for_drawing(chart)) {
    blocks.emplace_back(std::move(chart));
  }
}

void Section::add(Table table) {
  if (has_data(table)) {
    blocks.emplace_back(std::move(table));
  }
}

void Section::add(Table left, Table right) {
  if (has_data(left) && has_data(right)) {
    blocks.emplace_back(TablePair{std::move(left), std::move(right)});
  } else {
    add(std::move(left));
    add(std::move(right));
  }
}

}  // namespace snake::document
