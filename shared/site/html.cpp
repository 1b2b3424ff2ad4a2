#include "site/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "support/text.hpp"

namespace snake::site {
namespace {

constexpr std::string_view kKeywords =
    " auto bool break case char class const constexpr continue default delete do double else enum "
    "explicit false final for if int namespace new nullptr override private public return static "
    "struct switch template this throw true typename using virtual void while ";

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
  return fmt::format("<pre tabindex=\"0\"><code>{}</code></pre>\n",
                     language == "cpp" ? coloured(code) : escape_html(code));
}

std::string with_site_bar(const fs::path& page, std::string html) {
  const fs::path section = page == kPlayPage || page == kReportPage ? page : kLearnPage;
  const auto link = [&](std::string_view target, std::string_view label) {
    return fmt::format(R"(<a href="{}"{}>{}</a>)", address_between(page, target),
                       section == target ? R"( aria-current="true")" : "", label);
  };
  html.insert(html.find('>', place_of(html, "<body")) + 1,
              fmt::format("\n<nav class=\"site-bar\" aria-label=\"Site\"><b>Snake, four ways</b>"
                          "{}{}{}</nav>",
                          link(kPlayPage, "Play"), link(kLearnPage, "Learn"),
                          link(kReportPage, "Measure")));
  html.insert(
      place_of(html, "</head>"),
      fmt::format("<link rel=\"stylesheet\" href=\"{}\">\n<link rel=\"icon\" href=\"{}\">\n",
                  address_between(page, "bar.css"), address_between(page, "icon.svg")));
  return html;
}

std::string article_page(const fs::path& page, const Article& article) {
  return with_site_bar(page, document_page(article.title + " | Snake, four ways",
                                           "<main>\n" + article.html + "</main>\n"));
}

}  // namespace snake::site
