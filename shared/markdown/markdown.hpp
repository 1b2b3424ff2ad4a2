// Markdown, read by cmark-gfm.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snake::markdown {

// A link or a picture that leads to a file.
struct FileLink {
  std::string path;  // with %20 and the like decoded, and without a ?query or a #section
  bool is_picture = false;
};

// The address that the file has now. If it has none, only the link's text is kept.
using Redirect = std::function<std::optional<std::string>(const FileLink&)>;

// In both functions, a link to a #section, to the web or to an email address stays as it is. A link
// of any other kind, such as javascript:, becomes its text.

// The same Markdown with its links redirected. Raw HTML stays as it is.
std::string redirect_links(std::string_view markdown, const Redirect& redirect);

// A heading and what follows it, up to the next heading, as plain text without the code blocks.
struct Section {
  int level = 0;
  std::string id;
  std::string heading;
  std::string text;
};

struct Article {
  std::string title;  // plain text
  std::string html;
  std::vector<Section> sections{};
};

// The HTML for a block of code.
using CodeBlock = std::function<std::string(std::string_view language, std::string_view code)>;

// The HTML for a comment that stands on its own lines. It gets the text inside <!-- and -->.
using Comment = std::function<std::string(std::string_view text)>;

// `code_block` and `comment` are called in reading order.
// Raw HTML is shown as text, except that other comments are dropped and a plain <details> with a
// <summary> still folds. A picture from the web becomes a link. Headings get the same ids as on
// GitHub, so one link to a section works in both places.
Article to_html(std::string_view markdown, const Redirect& redirect, const CodeBlock& code_block,
                const Comment& comment);

// Text as one part of an address: all but letters, digits and "_-./" is written with %.
std::string escape_address(std::string_view text);

}  // namespace snake::markdown
