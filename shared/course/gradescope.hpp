#pragma once

#include "checker/check.hpp"

namespace snake::grader {

// Writes an autograder for Gradescope: the scripts in gradescope/, the exercise, the seed, and the
// sources that the checker is built from. Model answers and students' variants stay out.
void pack_autograder(const fs::path& zip, const Settings& settings);

}  // namespace snake::grader
