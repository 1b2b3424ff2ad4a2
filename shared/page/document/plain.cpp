// The writers of plain text: Markdown and CSV.
#include <fmt/format.h>

#include "page/document/writers.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace snake::document {
namespace {

std::string markdown_of(const Paragraph& paragraph) { return escape_markdown(paragraph) + "\n\n"; }

std::string markdown_of(const Terms& terms) {
  std::string text;
  for (const auto& [name, meaning] : terms.items) {
    text += fmt::format("- **{}:** {}\n", escape_markdown(name), escape_markdown(meaning));
  }
  return text + '\n';
}

std::string markdown_of(const Entry& entry) {
  const std::string text = escape_markdown(entry.text);
  const bool bold = entry.tone == Entry::Tone::best || entry.tone == Entry::Tone::bad;
  return (bold ? "**" + text + "**" : text) +
         (entry.note.empty() ? "" : " (" + escape_markdown(entry.note) + ")");
}

std::string markdown_of(const Table& table) {
  std::string text = table.caption.empty() ? "|" : "*" + escape_markdown(table.caption) + "*\n\n|";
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
  text += '\n';
  for (const std::string& note : table.notes) {
    text += markdown_of(note);
  }
  return text;
}

std::string markdown_of(const TablePair& pair) {
  return markdown_of(pair.left) + markdown_of(pair.right);
}

std::string markdown_of(const Chart& chart) {
  return fmt::format("![{}]({}.svg)\n\n<details>\n<summary>Numbers</summary>\n\n{}</details>\n\n",
                     escape_markdown(chart.title), chart.id, markdown_of(numbers_of(chart)));
}

std::string markdown_of(const Picker& /*picker*/) { return ""; }

std::string csv_line(std::string_view name, std::string_view where, const Figure& figure,
                     Unit unit) {
  const bool is_bytes = unit == Unit::bytes || unit == Unit::memory;
  return fmt::format("{},{},{:.2f},{:.2f},{:.2f},{},{}\n", csv_field(name), csv_field(where),
                     figure.median, figure.low, figure.high,
                     unit == Unit::nanoseconds ? "ns" : (is_bytes ? "bytes" : ""),
                     figure.doubtful ? "doubtful" : "");
}

}  // namespace

std::string write_markdown(const Document& document) {
  std::string text = fmt::format("# {}\n\n", document.title) + markdown_of(document.subtitle);
  for (const std::string& warning : document.warnings) {
    text += "> " + markdown_of(warning);
  }
  for (const Section& section : document.sections) {
    text += fmt::format("<a name=\"{}\"></a>\n\n## {}\n\n**{}**\n\n", section.id, section.question,
                        escape_markdown(section.answer));
    for (const Block& block : section.blocks) {
      text += std::visit([](const auto& content) { return markdown_of(content); }, block);
    }
  }
  text.pop_back();
  return text;
}

std::string write_csv(const Chart& chart) {
  std::string text = "name,where,value,low,high,unit,note\n";
  if (const auto* plot = std::get_if<Plot>(&chart.picture)) {
    for (const Line& line : plot->lines) {
      for (const Dot& dot : line.dots) {
        text += csv_line(line.label, dot.where, dot.y, plot->unit);
      }
    }
    return text;
  }
  for (const BarGroup& group : std::get<Bars>(chart.picture)) {
    for (const Bar& bar : group.bars) {
      text += csv_line(bar.label, group.title, bar.figure, group.unit);
    }
  }
  return text;
}

}  // namespace snake::document
