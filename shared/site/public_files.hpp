// Which files of the checkout the site may show.
#pragma once

#include "support/files.hpp"

namespace snake::site {

// `file` is a path inside the checkout `root`. The site never shows the tests, which hold model
// answers, or a student's own work. Of an exercise it shows the starter, the sheet, tests/, the
// "files" of exercise.json, and a picture if that exercise's sheet shows it.
bool is_public(const fs::path& root, const fs::path& file, const fs::path& shown_by = {});

}  // namespace snake::site
