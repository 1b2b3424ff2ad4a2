#pragma once

#include "checker/check.hpp"

namespace snake::grader {

// Checks each folder and each .cpp file in `folder`, settings.jobs at a time. The table of marks is
// written again after each one, and a second run checks only what has changed or is missing.
void grade(const fs::path& folder, const fs::path& csv, const Settings& settings);

}  // namespace snake::grader
