#include <fmt/format.h>

#include "report/render/writers.hpp"

namespace snake::report {
namespace {

std::string folded_markdown(const std::string& summary, const std::string& text) {
  return fmt::format("<details>\n<summary>{}</summary>\n\n{}</details>\n\n", escape_xml(summary),
                     text);
}

std::string image_markdown(std::string_view title, std::string_view id) {
  return fmt::format("![{}]({}.svg)\n\n", escape_markdown(title), id);
}

std::string markdown_of(const Paragraph& paragraph) { return escape_markdown(paragraph) + "\n\n"; }

std::string markdown_of(const Answer& answer) {
  return fmt::format("**{}**\n\n", escape_markdown(answer.text));
}

std::string markdown_of(const Terms& terms) {
  std::string text;
  for (const auto& [name, meaning] : terms.items) {
    text += fmt::format("- **{}:** {}\n", escape_markdown(name), escape_markdown(meaning));
  }
  return text + '\n';
}

std::string markdown_of(StructuresPicture /*picture*/) {
  return image_markdown(StructuresPicture::kTitle, StructuresPicture::kId);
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
    return folded_markdown(table.caption, text + '\n');
  }
  return fmt::format("*{}*\n\n{}\n", escape_markdown(table.caption), text);
}

std::string markdown_of(const Chart& chart) {
  const std::string text = image_markdown(chart.title, chart.id) + markdown_of(numbers_of(chart));
  return chart.folded ? folded_markdown(chart.title, text) : text;
}

}  // namespace

std::string write_markdown(const Document& document) {
  std::string text = fmt::format("# {}\n\n", document.title) + markdown_of(document.subtitle);
  for (const std::string& warning : document.warnings) {
    text += "> " + markdown_of(warning);
  }
  for (const Section& section : document.sections) {
    text += fmt::format("## {}\n\n", section.title);
    for (const Block& block : section.blocks) {
      text += std::visit([](const auto& content) { return markdown_of(content); }, block);
    }
  }
  text.pop_back();
  return text;
}

}  // namespace snake::report
