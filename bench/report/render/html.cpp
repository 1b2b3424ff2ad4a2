#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "report/render/palette.hpp"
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

// The file is inside the link, so the link works wherever the page is sent.
std::string download_link(std::string_view words, const std::string& file, std::string_view type,
                          std::string_view content) {
  std::string url;
  for (const char letter : content) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte > '~' || has("%#?&<>'", {&letter, 1})) {
      url += fmt::format("%{:02X}", byte);
    } else {
      url += letter;
    }
  }
  return fmt::format("<a download=\"{}\" href='data:{};charset=utf-8,{}'>{}</a>\n", file, type, url,
                     words);
}

template <typename Picture>
std::string figure_html(const Picture& picture, const std::string& id, const std::string& more) {
  const std::string slide = draw_svg(picture, Medium::slide);
  return fmt::format(
      "<figure id=\"chart-{}\">\n<div class=\"slide\">{}</div>\n<div class=\"phone\">{}</div>\n"
      "<p class=\"downloads\">{}{}</p>\n</figure>\n",
      id, slide, draw_svg(picture, Medium::phone),
      download_link("Save the picture (SVG)", id + ".svg", "image/svg+xml", slide), more);
}

std::string folded_html(std::string_view summary, std::string_view html) {
  return fmt::format("<details>\n{}{}</details>\n", element("summary", summary), html);
}

std::string html_of(const Paragraph& paragraph) { return element("p", paragraph); }

std::string html_of(const Answer& answer) {
  return element("p", answer.text, R"( class="answer")");
}

std::string html_of(const Terms& terms) {
  std::string html = "<dl>\n";
  for (const auto& [name, meaning] : terms.items) {
    html += element("dt", name) + element("dd", meaning);
  }
  return html + "</dl>\n";
}

std::string html_of(StructuresPicture picture) {
  return figure_html(picture, StructuresPicture::kId, "");
}

// The characters that a table needs across if every line is broken at every chance. A number is not
// broken from its unit.
std::size_t narrowest_width(const Table& table) {
  std::vector<std::size_t> widths(table.header.size());
  const auto note = [&](std::size_t column, std::string_view text) {
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const bool after_digit = i > 0 && text[i - 1] >= '0' && text[i - 1] <= '9';
      if (i == text.size() || text[i] == '-' || (text[i] == ' ' && !after_digit)) {
        widths[column] = std::max(widths[column], count_characters(text.substr(start, i - start)));
        start = i + 1;
      }
    }
  };
  for (std::size_t column = 0; column < widths.size(); ++column) {
    note(column, table.header[column]);
    for (const std::vector<Entry>& row : table.rows) {
      note(column, row[column].text);
    }
  }
  return std::accumulate(widths.begin(), widths.end(), widths.size());
}

std::string row_html(const std::vector<Entry>& row, const Names& header) {
  constexpr std::array kClasses{"", R"( class="best")", R"( class="bad")", R"( class="absent")"};
  std::string html = "<tr>";
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Entry& entry = row[i];
    html += fmt::format(R"(<{0}{1} data-label="{2}">{3}{4}</{0}>)", i == 0 ? "th" : "td",
                        i == 0 ? R"( scope="row")" : kClasses[static_cast<std::size_t>(entry.tone)],
                        escape_xml(header[i]), unbroken(escape_xml(entry.text)),
                        entry.note.empty() ? "" : " <small>" + escape_xml(entry.note) + "</small>");
  }
  return html + "</tr>\n";
}

// A table that is too wide for a phone is "stacked" there: each row becomes a block of labelled
// values.
std::string html_of(const Table& table) {
  constexpr std::size_t kPhoneCharacters = 44;
  const std::string caption = escape_xml(table.caption);
  std::string html =
      fmt::format(R"(<div class="scroll"><table class="{}{}" aria-label="{}">)",
                  table.prose ? "prose" : "numbers",
                  narrowest_width(table) > kPhoneCharacters ? " stacked" : "", caption);
  html += "\n<thead><tr>";
  for (const std::string& name : table.header) {
    html += element("th", name, R"( scope="col")");
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Entry>& row : table.rows) {
    html += row_html(row, table.header);
  }
  html += "</tbody></table></div>\n";
  return table.folded
             ? folded_html(table.caption, html)
             : fmt::format("<figure>\n<figcaption>{}</figcaption>\n{}</figure>\n", caption, html);
}

std::string html_of(const Chart& chart) {
  const std::string link =
      download_link("Save the numbers (CSV)", chart.id + ".csv", "text/csv", write_csv(chart));
  const std::string html = figure_html(chart, chart.id, link) + html_of(numbers_of(chart));
  return chart.folded ? folded_html("Chart: " + chart.title, html) : html;
}

std::string html_of(const Section& section) {
  std::string html =
      fmt::format("<section id=\"{}\">\n", section.id) + element("h2", section.title);
  for (const Block& block : section.blocks) {
    html += std::visit([](const auto& content) { return html_of(content); }, block);
  }
  return html + "<p class=\"back\"><a href=\"#contents\">To the contents</a></p>\n</section>\n";
}

std::string contents_html(const Document& document) {
  std::string html = "<nav id=\"contents\" aria-label=\"Contents\">\n<h2>Contents</h2>\n<ol>\n";
  for (const Section& section : document.sections) {
    html +=
        "<li>" + element("a", section.title, fmt::format(" href=\"#{}\"", section.id)) + "</li>\n";
  }
  return html + "</ol>\n</nav>\n";
}

std::string dark_chart_rules() {
  std::string rules = "@media screen and (prefers-color-scheme: dark) {\n";
  for (const Shades& shades : kPalette) {
    rules += fmt::format("  [fill=\"{0}\"] {{ fill: {1}; }} [stroke=\"{0}\"] {{ stroke: {1}; }}\n",
                         shades.light, shades.dark);
  }
  return rules + "}\n";
}

}  // namespace

std::string write_html(const Document& document) {
  std::string header =
      element("h1", document.title) + element("p", document.subtitle, R"( class="subtitle")");
  for (const std::string& warning : document.warnings) {
    header += element("p", warning, R"( class="warning")");
  }
  std::string sections;
  for (const Section& section : document.sections) {
    sections += html_of(section);
    sections += &section == &document.sections.front() ? contents_html(document) : "";
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{}<style>
{}{}</style>
</head>
<body>
<header>
{}</header>
<main>
{}</main>
</body>
</html>
)",
                     element("title", document.title), kStyleSheet, dark_chart_rules(), header,
                     sections);
}

}  // namespace snake::report
