// Gradescope: packs an exercise with the checker as an autograder, and is that autograder.
#pragma once

#include <string>

#include "exercise/exercise.hpp"

namespace snake::grader {

// An empty path means a file in build/. An empty seed means that of the zip which is replaced, or
// else a random one.
void pack_autograder(fs::path zip, const Exercise& exercise, const std::string& seed);

// Marks FOLDER/submission by FOLDER/source, writes FOLDER/results/results.json, and returns 0.
// After a time-out it writes nothing, and returns 124 as the program `timeout` does.
int autograde(const fs::path& folder);

}  // namespace snake::grader
