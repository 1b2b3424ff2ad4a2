// The folder that a report or a comparison is written to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "page/document/document.hpp"
#include "support/outputs.hpp"

namespace snake::report {

// The contents of files, by their names in the folder.
using Files = std::map<std::string, std::string>;

// index.html, report.md and an SVG file of each chart.
Files files_of(const document::Document& document);

// Throws unless these files can be written there and would replace only those of a page with the
// same title. It changes no file.
void check_folder(const fs::path& folder, const std::string& title, const Files& files,
                  const std::vector<NamedFile>& inputs);

// Checks as above, writes the files, and removes the charts of the folder's last page that this one
// does not have. No file is changed if one of them cannot be written.
void write_folder(const fs::path& folder, const std::string& title, const Files& files,
                  const std::vector<NamedFile>& inputs);

}  // namespace snake::report
