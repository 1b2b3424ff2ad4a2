// The pieces of HTML that the site's pages share.
#pragma once

#include <map>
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
inline constexpr std::string_view kWritePage = "write.html";
inline constexpr std::string_view kReportPage = "report/index.html";

// The contents of files, by their places inside the site.
using Files = std::map<fs::path, std::string>;

// A relative address, so the site works wherever its folder is.
std::string address_between(const fs::path& page, const fs::path& target);

// A block of code, whose long lines can wrap under their own indent. C++ gets colours for its
// comments, strings and keywords.
std::string code_html(std::string_view language, std::string_view code);

// Puts a complete HTML page into the site's frame: the bar, the style sheet and the icon.
std::string with_site_bar(const fs::path& page, std::string html, bool has_write);

// Adds a page that was made to work alone. Its scripts and styles become files beside it, because
// a Content-Security-Policy may forbid them inside a page. The pages of one folder share these
// files, so one program must have made them all.
void add_single_page(Files& files, const fs::path& page, std::string html);

}  // namespace snake::site
