// The folder that a report or a comparison is written to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/document/document.hpp"
#include "support/outputs.hpp"

namespace snake::report {

using Files = std::map<fs::path, std::string>;

// Writes index.html, report.md and the charts, and `more` with them. Then removes the charts of the
// folder's last report that this one does not have. No file is changed if one of them is an input
// or cannot be written.
void write_folder(const fs::path& folder, const Document& document, Files more,
                  const std::vector<NamedFile>& inputs);

}  // namespace snake::report
