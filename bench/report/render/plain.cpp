// The writers of plain text: CSV and columns.
#include <fmt/format.h>

#include <algorithm>

#include "report/render/writers.hpp"
#include "support/csv.hpp"

namespace snake::report {
namespace {

std::string csv_row(const Series& series, std::size_t length, const Measurement& measurement,
                    bool doubtful) {
  std::string row =
      fmt::format("{},{},{},{},{},{},", csv_field(name_of(series, length)), series.family,
                  csv_field(series.subject), series.board, length, measurement.nanoseconds.size());
  if (measurement.nanoseconds.empty()) {
    row += ",,";
  } else {
    const Figure time = summarise(measurement.nanoseconds);
    row += fmt::format("{:.2f},{:.2f},{:.2f}", time.median, time.low, time.high);
  }
  for (const char* counter : kCounters) {
    const auto found = measurement.counters.find(counter);
    row += found == measurement.counters.end() ? "," : fmt::format(",{:.10g}", found->second);
  }
  if (measurement.nanoseconds.empty()) {
    return row + ',' + csv_field("not measured: " + measurement.why_missing) + '\n';
  }
  return row + (doubtful ? ",doubtful\n" : ",\n");
}

std::string_view column_suffix(Unit unit) {
  switch (unit) {
    case Unit::nanoseconds:
      return "_ns";
    case Unit::bytes:
    case Unit::memory:
      return "_bytes";
    default:
      return "";
  }
}

}  // namespace

std::string write_csv(const Results& results) {
  std::string text =
      fmt::format("name,family,subject,board,length,repetitions,median_ns,q1_ns,q3_ns,{},note\n",
                  joined({kCounters.begin(), kCounters.end()}, ","));
  for (const auto& [series, measurements] : results.series) {
    for (const auto& [length, measurement] : measurements) {
      text += csv_row(series, length, measurement, results.is_doubtful(measurement));
    }
  }
  return text;
}

std::string write_csv(const Chart& chart) {
  const bool by_length = chart.kind == Chart::Kind::lines;
  const bool by_fill = !chart.tick_rows.empty();
  std::string text =
      fmt::format("name,{0}{1}value{2},low{2},high{2},note\n", by_length ? "length," : "",
                  by_fill ? "fill," : "", column_suffix(chart.unit));
  for (const Line& line : chart.lines) {
    for (const Dot& dot : line.dots) {
      text += fmt::format("{},{}{}{:.2f},{:.2f},{:.2f},{}\n", csv_field(line.label),
                          by_length ? fmt::format("{},", dot.length) : "",
                          by_fill ? csv_field(dot.where) + ',' : "", dot.y.median, dot.y.low,
                          dot.y.high, dot.y.doubtful ? "doubtful" : "");
    }
  }
  return text;
}

std::string write_columns(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.header};
  for (const std::vector<Entry>& row : table.rows) {
    lines.emplace_back();
    for (const Entry& entry : row) {
      lines.back().push_back(entry.text);
    }
  }
  std::vector<std::size_t> widths(table.header.size());
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      widths[i] = std::max(widths[i], count_characters(line[i]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string padding(widths[i] - count_characters(line[i]), ' ');
      text += i == 0 ? line[i] + padding : "  " + padding + line[i];
    }
    text += '\n';
  }
  return text;
}

}  // namespace snake::report
