// The Learn part of the site: one Markdown page, and everything that its links lead to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace snake::site {

// The contents of files, by their places inside the site.
using Files = std::map<fs::path, std::string>;

struct Articles {
  Files files;

  // The pages that the articles embed but that are not made yet, with the words for snake-trace.
  std::map<fs::path, std::vector<std::string>> traces;
};

// `contents` is a Markdown file inside the checkout `root`, and becomes the Learn page.
// Throws InputError if a link leads to a file that does not exist.
Articles render_articles(const fs::path& root, const fs::path& contents);

}  // namespace snake::site
