// The writers of plain text: Markdown, CSV and columns.
#include <fmt/format.h>

#include <algorithm>

#include "report/render/writers.hpp"
#include "support/csv.hpp"

namespace snake::report {
namespace {

std::string markdown_of(const Paragraph& paragraph) { return escape_markdown(paragraph) + "\n\n"; }

std::string markdown_of(const Chart& chart) {
  return fmt::format("![{}]({}.svg)\n\n", escape_markdown(chart.title), chart.id);
}

std::string markdown_of(const Entry& entry) {
  const std::string text = escape_markdown(entry.text);
  const bool bold = entry.tone == Entry::Tone::best || entry.tone == Entry::Tone::bad;
  return (bold ? "**" + text + "**" : text) + (entry.note.empty() ? "" : " ") +
         escape_markdown(entry.note);
}

std::string markdown_of(const Table& table) {
  std::string text = "|";
  std::string rule = "|";
  for (const std::string& name : table.header) {
    text += ' ' + escape_markdown(name) + " |";
    rule += table.prose || rule == "|" ? "---|" : "--:|";
  }
  text += '\n' + rule + '\n';
  for (const std::vector<Entry>& row : table.rows) {
    for (const Entry& entry : row) {
      text += "| " + markdown_of(entry) + ' ';
    }
    text += "|\n";
  }
  if (table.folded) {
    return fmt::format("<details>\n<summary>{}</summary>\n\n{}\n</details>\n\n",
                       escape_xml(table.caption), text);
  }
  return fmt::format("*{}*\n\n{}\n", escape_markdown(table.caption), text);
}

std::string markdown_of(const Section& section) {
  std::string text = fmt::format("## {}\n\n", section.title);
  if (!section.answer.empty()) {
    text += fmt::format("**{}**\n\n", escape_markdown(section.answer));
  }
  for (const Block& block : section.blocks) {
    text += std::visit([](const auto& content) { return markdown_of(content); }, block);
  }
  return text;
}

std::string csv_row(const Series& series, std::size_t length, const Measurement& measurement) {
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
  const std::string note = "not measured: " + measurement.why_missing;
  return row + ',' + (measurement.nanoseconds.empty() ? csv_field(note) : "") + '\n';
}

}  // namespace

std::string write_markdown(const Document& document) {
  std::string text = fmt::format("# {}\n\n", document.title);
  for (const auto& [name, value] : document.facts) {
    text += fmt::format("- **{}:** {}\n", name, escape_markdown(value));
  }
  text += '\n';
  for (const std::string& warning : document.warnings) {
    text += "> " + markdown_of(warning);
  }
  for (const Section& section : document.questions) {
    text += markdown_of(section);
  }
  text += markdown_of(document.method);
  text.pop_back();
  return text;
}

std::string write_csv(const Results& results) {
  std::string text =
      fmt::format("name,family,subject,board,length,repetitions,median_ns,q1_ns,q3_ns,{},note\n",
                  join({kCounters.begin(), kCounters.end()}, ","));
  for (const auto& [series, measurements] : results.series) {
    for (const auto& [length, measurement] : measurements) {
      text += csv_row(series, length, measurement);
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
