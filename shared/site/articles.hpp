// The Learn part of the site: the contents, the lessons and sheets, and all that they link to.
#pragma once

#include "site/blocks.hpp"
#include "site/html.hpp"

namespace snake::site {

struct Articles {
  Files files;
  Recordings recordings;  // what the articles draw from; they are not made yet
};

// `contents` is a Markdown file inside the checkout `root`, and becomes the Learn page.
// Throws InputError if a link leads to a file that does not exist.
Articles render_articles(const fs::path& root, const fs::path& contents, bool has_write = false);

}  // namespace snake::site
