#pragma once

#include <string>

#include "course/command.hpp"

namespace snake::grader {

// ./run check: prints the report, and saves each game that failed below build/check/. `json` may be
// empty. Returns the exit status.
int check_one(const std::string& name, const fs::path& json, const MarkingFlags& flags);

}  // namespace snake::grader
