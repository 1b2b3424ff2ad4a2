// The sheet of a kit, and the pages and pictures that it links to.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "support/files.hpp"

namespace snake::grader {

// The bytes of each file of a kit, by its path in the kit.
using KitFiles = std::map<std::string, std::string>;

// Where a file belongs in the kit, or nothing if a student is not to have it.
using KitPlace = std::function<std::optional<std::string>(const fs::path& file)>;

// Returns the sheet with links that work at the top of the kit, and adds what they lead to. A link
// to a file that has no place becomes plain text. So does a linked page's link to a further page.
std::string carry_links(const std::string& sheet, const fs::path& sheet_folder,
                        const KitPlace& place_of, KitFiles& files);

}  // namespace snake::grader
