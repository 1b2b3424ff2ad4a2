#include <fmt/format.h>

#include <array>

#include "page/document/writers.hpp"
#include "page/embedded.hpp"
#include "page/frame.hpp"
#include "support/text.hpp"

namespace snake::document {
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
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attributes, unbroken(escape_html(text)));
}

std::string paragraphs(const Names& texts, std::string_view attributes = "") {
  std::string html;
  for (const std::string& text : texts) {
    html += element("p", text, attributes);
  }
  return html;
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
  return fmt::format("<a download=\"{}\" href='data:{};charset=utf-8,{}'>{}</a>", file, type, url,
                     words);
}

std::string table_html(const Table& table) {
  constexpr std::array kClasses{"", R"( class="best")", R"( class="bad")", R"( class="absent")"};
  std::string html = fmt::format(
      R"(<div class="table" tabindex="0"><table class="{}" aria-label="{}"><thead><tr>)",
      table.prose ? "prose" : "numbers", escape_html(table.caption));
  for (const std::string& name : table.header) {
    html += element("th", name, R"( scope="col")");
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Entry>& row : table.rows) {
    html += "<tr>" + element("th", row.front().text, R"( scope="row")");
    for (std::size_t i = 1; i < row.size(); ++i) {
      html +=
          fmt::format("<td{}>{} {}</td>", kClasses.at(static_cast<std::size_t>(row[i].tone)),
                      unbroken(escape_html(row[i].text)),
                      row[i].note.empty() ? "" : "<small>" + escape_html(row[i].note) + "</small>");
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

// `more` stands at its end.
std::string chart_html(const Chart& chart, bool can_be_wide, const std::string& more) {
  const std::string wide =
      can_be_wide ? R"(<div class="wide">)" + write_svg(chart, Medium::wide) + "</div>" : "";
  return fmt::format(
      "<figure data-chart=\"{}\">\n{}{}<div class=\"narrow\">{}</div>\n{}{}</figure>\n", chart.id,
      element("figcaption", chart.title), wide, write_svg(chart, Medium::narrow),
      paragraphs(chart.notes), more);
}

class BlockWriter {
 public:
  explicit BlockWriter(bool is_in_a_card) : is_in_a_card_(is_in_a_card) {}

  std::string operator()(const Paragraph& paragraph) const { return element("p", paragraph); }

  std::string operator()(const Terms& terms) const {
    std::string html = "<dl>\n";
    for (const auto& [name, meaning] : terms.items) {
      html += element("dt", name) + element("dd", meaning);
    }
    return html + "</dl>\n";
  }

  std::string operator()(const Table& table) const {
    return fmt::format("<figure>\n{}{}{}</figure>\n", element("figcaption", table.caption),
                       table_html(table), paragraphs(table.notes));
  }

  std::string operator()(const TablePair& pair) const {
    return R"(<div class="pair">)" + (*this)(pair.left) + (*this)(pair.right) + "</div>\n";
  }

  std::string operator()(const Chart& chart) const {
    return chart_html(
        chart, !is_in_a_card_,
        fmt::format(
            "<details class=\"downloads\"><summary>Numbers and files</summary>\n{}"
            "<p>Save {} or {}.</p></details>\n",
            table_html(numbers_of(chart)),
            download_link("the picture (SVG)", chart.id + ".svg", "image/svg+xml",
                          write_svg(chart, Medium::file)),
            download_link("the numbers (CSV)", chart.id + ".csv", "text/csv", write_csv(chart))));
  }

  std::string operator()(const Picker& picker) const {
    const Picker::Outcome& first = picker.outcomes.front();
    std::string html = "<div class=\"picker\"><form>\n";
    for (std::size_t i = 0; i < picker.groups.size(); ++i) {
      const auto& [name, options] = picker.groups[i];
      html += "<fieldset>" + element("legend", name);
      for (const std::string& option : options) {
        html += fmt::format(R"(<label><input type="radio" name="{0}" value="{1}"{2}>{1}</label>)",
                            escape_html(name), escape_html(option),
                            option == first.picks.at(i) ? " checked" : "");
      }
      html += "</fieldset>\n";
    }
    html += "</form>\n";
    for (const Picker::Outcome& outcome : picker.outcomes) {
      html += fmt::format(
          "<div data-picks=\"{}\"{}>\n{}<a class=\"play\" href=\"{}\">Race it against the "
          "four</a>\n"
          "<div class=\"pair\">\n",
          escape_html(joined(outcome.picks, ",")), &outcome == &first ? "" : " hidden",
          element("p", outcome.text, R"( role="status")"), escape_html(outcome.address));
      for (const Chart& chart : outcome.charts) {
        html += chart_html(chart, false, "");
      }
      html +=
          fmt::format("</div>\n<pre><code>{}</code></pre></div>\n", escape_html(outcome.command));
    }
    return html + "</div>\n";
  }

 private:
  bool is_in_a_card_;
};

std::string section_html(const Section& section) {
  std::string blocks;
  for (const Block& block : section.blocks) {
    blocks += std::visit(BlockWriter(section.place == Section::Place::card), block);
  }
  const std::string heading = element("h2", section.question);
  if (section.place == Section::Place::card) {
    return fmt::format("<section id=\"{}\">\n{}{}{}</section>\n", section.id, heading,
                       element("p", section.answer, R"( class="answer")"), blocks);
  }
  return fmt::format("<details id=\"{}\"{}>\n<summary>{}{}</summary>\n{}</details>\n", section.id,
                     section.place == Section::Place::open ? " open" : "", heading,
                     element("span", section.answer, R"( class="answer")"), blocks);
}

}  // namespace

std::string write_html(const Document& document) {
  std::string cards;
  std::string rest;
  for (const Section& section : document.sections) {
    (section.place == Section::Place::card ? cards : rest) += section_html(section);
  }
  return document_page(
      document.title,
      fmt::format("<main class=\"wide report\">\n{}{}{}<div class=\"cards\">\n{}</div>\n{}</main>\n"
                  "<script>\n{}</script>\n",
                  element("h1", document.title),
                  element("p", document.subtitle, R"( class="subtitle")"),
                  paragraphs(document.warnings, R"( class="warning")"), cards, rest,
                  web_file("document.js")));
}

}  // namespace snake::document
