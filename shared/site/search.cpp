#include "site/search.hpp"

#include <nlohmann/json.hpp>

namespace snake::site {

void SearchIndex::add(const fs::path& page, const Article& article) {
  for (const markdown::Section& section : article.sections) {
    const nlohmann::json entry{
        {"address", escape_address(page.generic_string()) + "#" + escape_address(section.id)},
        {"page", article.title},
        {"heading", section.heading},
        {"text", section.text}};
    entries_ += entry.dump() + ",\n";
  }
}

std::string SearchIndex::script() const { return "Search.entries = [\n" + entries_ + "];\n"; }

}  // namespace snake::site
