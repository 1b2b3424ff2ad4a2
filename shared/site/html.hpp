// The pieces of HTML that the site's pages share.
#pragma once

#include <string>
#include <string_view>

#include "markdown/markdown.hpp"
#include "page/frame.hpp"
#include "support/files.hpp"

namespace snake::site {

using markdown::Article;
using markdown::escape_address;

// Every path here is a page's place inside the site, such as docs/glossary.html.
inline constexpr std::string_view kPlayPage = "index.html";
inline constexpr std::string_view kLearnPage = "learn.html";
inline constexpr std::string_view kReportPage = "report/index.html";

// A relative address, so the site works wherever its folder is.
std::string address_between(const fs::path& page, const fs::path& target);

// A block of code. C++ gets colours for its comments, strings and keywords.
std::string code_html(std::string_view language, std::string_view code);

// Adds the bar with Play, Learn and Measure to a complete HTML page.
std::string with_site_bar(const fs::path& page, std::string html);

// A complete page for an article.
std::string article_page(const fs::path& page, const Article& article);

}  // namespace snake::site
