#include "page/frame.hpp"

#include <fmt/format.h>

#include "page/embedded.hpp"
#include "support/text.hpp"

namespace snake {

std::string escape_html(std::string_view text) {
  std::string html = replace_all(std::string(text), "&", "&amp;");
  html = replace_all(html, "<", "&lt;");
  html = replace_all(html, ">", "&gt;");
  html = replace_all(html, "'", "&#39;");
  return replace_all(html, "\"", "&quot;");
}

std::string document_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<link rel="icon" href="data:,">
<style>
{}{}</style>
</head>
<body>
{}</body>
</html>
)",
                     escape_html(title), web_file("theme.css"), web_file("document.css"), body);
}

// The light colours come first in theme.css, so a dark one finds nothing left to replace.
std::string with_light_colours(std::string svg) {
  for (const std::string_view line : lines_of(web_file("theme.css"))) {
    const std::string_view rule = trimmed(line);
    if (const std::size_t colon = rule.find(": #"); rule.starts_with("--") && colon < rule.size()) {
      svg = replace_all(svg, fmt::format("\"var({})\"", rule.substr(0, colon)),
                        fmt::format("\"{}\"", rule.substr(colon + 2, rule.find(';') - colon - 2)));
    }
  }
  return svg;
}

}  // namespace snake
