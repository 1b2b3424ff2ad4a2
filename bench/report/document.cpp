#include "report/document.hpp"

namespace snake::report {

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

}  // namespace snake::report
