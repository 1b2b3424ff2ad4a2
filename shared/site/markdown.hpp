// Markdown to HTML, by cmark-gfm.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace snake::site {

// The choices that Markdown leaves to the site.
struct MarkdownRules {
  // Where a link or an image points on the site. If nowhere, only its text is kept.
  std::function<std::optional<std::string>(const std::string& target)> address_of;

  // The HTML for a block of code.
  std::function<std::string(std::string_view language, std::string_view code)> code_block;
};

struct Article {
  std::string title;  // plain text
  std::string html;
};

// Headings get the same ids as on GitHub, so one link to a section works in both places.
Article render_markdown(std::string_view markdown, const MarkdownRules& rules);

}  // namespace snake::site
