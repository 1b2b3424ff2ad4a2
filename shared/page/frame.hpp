// The frame, the style sheet and the colours of every page that is read and not played: the
// lessons, the report and a class's marks.
#pragma once

#include <string>
#include <string_view>

namespace snake {

// Text that stays text in an element or in a quoted attribute, of HTML or of SVG.
std::string escape_html(std::string_view text);

// A whole page that loads no other file. `title` is plain text, and `body` is HTML.
std::string document_page(std::string_view title, std::string_view body);

// Replaces each var(--name) by its light colour from theme.css, for a picture outside a page.
std::string with_light_colours(std::string svg);

}  // namespace snake
