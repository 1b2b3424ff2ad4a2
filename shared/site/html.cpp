#include "site/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "support/text.hpp"

namespace snake::site {
namespace {

constexpr std::string_view kKeywords =
    " auto bool break case char class const constexpr continue default delete do double else enum "
    "explicit false final for if int namespace new nullptr override private public return static "
    "struct switch template this throw true typename using virtual void while ";

constexpr std::string_view kNoIcon = R"(<link rel="icon" href="data:,">)";

bool is_in_a_name(char sign) {
  return std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_';
}

struct Token {
  std::string_view text;
  std::string_view kind;  // a CSS class, or empty
};

Token first_token(std::string_view code) {
  const std::string_view line = code.substr(0, code.find('\n'));
  if (line.starts_with("//")) {
    return {line, "comment"};
  }
  if (line.starts_with('"')) {
    std::size_t end = 1;
    while (end < line.size() && line[end] != '"') {
      end += line[end] == '\\' ? 2 : 1;
    }
    return {line.substr(0, end + 1), "string"};
  }
  const std::string_view name(code.begin(),
                              std::find_if_not(code.begin(), code.end(), is_in_a_name));
  if (name.empty()) {
    return {code.substr(0, 1), ""};
  }
  return {name, has(kKeywords, fmt::format(" {} ", name)) ? "keyword" : ""};
}

std::string coloured(std::string_view code) {
  std::string html;
  while (!code.empty()) {
    const Token token = first_token(code);
    const std::string text = escape_html(token.text);
    html +=
        token.kind.empty() ? text : fmt::format(R"(<span class="{}">{}</span>)", token.kind, text);
    code.remove_prefix(token.text.size());
  }
  return html;
}

// Where a tag that must be in the page starts.
std::size_t place_of(const std::string& html, std::string_view tag) {
  const std::size_t place = html.find(tag);
  if (place == std::string::npos) {
    throw std::runtime_error(fmt::format("a page of the site has no {}", tag));
  }
  return place;
}

}  // namespace

std::string address_between(const fs::path& page, const fs::path& target) {
  const fs::path top = "/";
  return escape_address(
      (top / target).lexically_relative((top / page).parent_path()).generic_string());
}

std::string code_html(std::string_view language, std::string_view code) {
  constexpr std::size_t kDeepestIndent = 10;  // that learn.css knows
  std::string html;
  for (const std::string_view line : lines_of(code)) {
    const std::size_t indent = line.empty() ? 0 : line.find_first_not_of(' ');
    html += fmt::format("<span data-indent=\"{}\">{}\n</span>",
                        std::min(indent, kDeepestIndent) / 2 * 2,
                        language == "cpp" ? coloured(line) : escape_html(line));
  }
  const bool is_code = language == "cpp" || language == "sh" || language == "json";
  return fmt::format("<pre {}><code>{}</code></pre>\n",
                     is_code ? R"(class="wraps")" : R"(tabindex="0")", html);
}

std::string with_site_bar(const fs::path& page, std::string html, bool has_write) {
  const bool has_a_tab = page == kPlayPage || page == kWritePage || page == kReportPage;
  const auto tab = [&](std::string_view target, std::string_view label) {
    const bool is_current = has_a_tab ? page == target : target == kLearnPage;
    return fmt::format(R"(<a href="{}"{}>{}</a>)", address_between(page, target),
                       is_current ? R"( aria-current="true")" : "", label);
  };
  html.insert(html.find('>', place_of(html, "<body")) + 1,
              fmt::format("\n<nav class=\"site-bar\" aria-label=\"Site\"><b>Snake, four ways</b>"
                          "{}{}{}{}</nav>",
                          tab(kPlayPage, "Play"), tab(kLearnPage, "Learn"),
                          has_write ? tab(kWritePage, "Write") : "", tab(kReportPage, "Measure")));
  // Before the page's own files, which may then build on these.
  html.insert(html.find('>', place_of(html, "</title")) + 1,
              fmt::format("\n<link rel=\"stylesheet\" href=\"{}\">\n<script src=\"{}\"></script>\n"
                          "<link rel=\"icon\" href=\"{}\">",
                          address_between(page, "site.css"), address_between(page, "frame.js"),
                          address_between(page, "icon.svg")));
  return replace_all(std::move(html), kNoIcon, "");
}

void add_single_page(Files& files, const fs::path& page, std::string html) {
  const auto move_out = [&](const std::string& tag, const char* name, std::string_view link) {
    const std::size_t start = place_of(html, "<" + tag + ">");
    const std::size_t first = start + tag.size() + 2;
    const std::size_t end = html.find("</" + tag + ">", first);
    files[page.parent_path() / name] = html.substr(first, end - first);
    html.replace(start, end + tag.size() + 3 - start, link);
  };
  move_out("style", "page.css", R"(<link rel="stylesheet" href="page.css">)");
  move_out("script", "page.js", R"(<script src="page.js"></script>)");
  files[page] =
      replace_all(std::move(html), kNoIcon,
                  fmt::format(R"(<link rel="icon" href="{}">)", address_between(page, "icon.svg")));
}

}  // namespace snake::site
