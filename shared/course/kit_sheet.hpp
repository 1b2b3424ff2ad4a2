// The sheet of a kit, and the files that it links to.
#pragma once

#include "course/packing.hpp"

namespace snake::grader {

// Adds sheet.md. Of the exercise's folder, only its pictures and what the kit has anyway come
// along; of the project, only its published pages and code. Any other link becomes plain text.
void add_sheet(const std::string& sheet, const Exercise& exercise, Pack& kit);

}  // namespace snake::grader
