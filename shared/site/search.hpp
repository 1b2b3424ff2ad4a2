// What Learn's search box looks through.
#pragma once

#include <string>

#include "site/html.hpp"

namespace snake::site {

class SearchIndex {
 public:
  void add(const fs::path& page, const Article& article);

  // A script, since a page on disk may not fetch a file. learn/search.js reads it.
  std::string script() const;

 private:
  std::string entries_;
};

}  // namespace snake::site
