#include <fmt/format.h>

#include <array>

#include "report/render/svg.hpp"
#include "report/render/writers.hpp"

namespace snake::report {
namespace {

// Keeps a number on the same line as its unit.
std::string unbroken(std::string html) {
  for (const std::string_view unit : {" ns", " µs", " ms", " B", " KiB", " MiB"}) {
    for (auto at = html.find(unit, 1); at != std::string::npos; at = html.find(unit, at + 1)) {
      if (html[at - 1] >= '0' && html[at - 1] <= '9') {
        html.replace(at, 1, "&nbsp;");
      }
    }
  }
  return html;
}

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attributes, unbroken(escape_xml(text)));
}

std::string html_of(const Paragraph& paragraph) { return element("p", paragraph); }

std::string html_of(const Chart& chart) {
  return fmt::format(
      "<figure id=\"chart-{}\">\n<div class=\"slide\">{}</div>\n<div class=\"phone\">{}</div>\n"
      "</figure>\n",
      chart.id, draw_chart(chart, Medium::slide), draw_chart(chart, Medium::phone));
}

std::string html_of(const std::vector<Entry>& row) {
  constexpr std::array kClasses{"", R"( class="best")", R"( class="bad")", R"( class="absent")"};
  std::string html = "<tr>";
  for (const Entry& entry : row) {
    const bool first = &entry == &row.front();
    html += fmt::format("<{0}{1}>{2}{3}</{0}>", first ? "th" : "td",
                        first ? R"( scope="row")" : kClasses[static_cast<std::size_t>(entry.tone)],
                        unbroken(escape_xml(entry.text)),
                        entry.note.empty() ? "" : " <small>" + escape_xml(entry.note) + "</small>");
  }
  return html + "</tr>\n";
}

std::string html_of(const Table& table) {
  const std::string caption = escape_xml(table.caption);
  std::string html = fmt::format(R"(<div class="scroll" tabindex="0"><table{} aria-label="{}">)",
                                 table.prose ? R"( class="prose")" : "", caption);
  html += "\n<thead><tr>";
  for (const std::string& name : table.header) {
    html += element("th", name, R"( scope="col")");
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Entry>& row : table.rows) {
    html += html_of(row);
  }
  html += "</tbody></table></div>\n";
  return fmt::format("<{0}>\n<{1}>{2}</{1}>\n{3}</{0}>\n", table.folded ? "details" : "figure",
                     table.folded ? "summary" : "figcaption", caption, html);
}

std::string html_of(const Section& section) {
  std::string html =
      fmt::format("<section id=\"{}\">\n", section.id) + element("h2", section.title);
  if (!section.answer.empty()) {
    html += element("p", section.answer, R"( class="answer")");
  }
  for (const Block& block : section.blocks) {
    html += std::visit([](const auto& content) { return html_of(content); }, block);
  }
  return html + "</section>\n";
}

std::string header_of(const Document& document) {
  std::string html = "<header>\n" + element("h1", document.title) + "<dl>\n";
  for (const auto& [name, value] : document.facts) {
    html += element("dt", name) + element("dd", value);
  }
  html += "</dl>\n";
  for (const std::string& warning : document.warnings) {
    html += element("p", warning, R"( class="warning")");
  }
  html += "</header>\n<nav aria-label=\"Questions and answers\">\n<ol>\n";
  for (const Section& section : document.questions) {
    html += "<li>" + element("a", section.title, fmt::format(" href=\"#{}\"", section.id)) +
            element("p", section.answer) + "</li>\n";
  }
  return html + "</ol>\n</nav>\n";
}

}  // namespace

std::string write_html(const Document& document) {
  std::string sections;
  for (const Section& section : document.questions) {
    sections += html_of(section);
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{}<style>
{}</style>
</head>
<body>
{}<main>
{}{}</main>
</body>
</html>
)",
                     element("title", document.title), kStyleSheet, header_of(document), sections,
                     html_of(document.method));
}

}  // namespace snake::report
