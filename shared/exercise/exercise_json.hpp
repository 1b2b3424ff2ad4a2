// Reads exercise.json. docs/exercises.md lists its keys.
#pragma once

#include "exercise/exercise.hpp"

namespace snake::grader {

// Fills in the scheme and `handed_out` from `exercise.json`. Only a file that stands alone may
// leave out its format, which is then 1. Throws InputError.
void read_exercise_json(bool is_in_a_folder, Exercise& exercise);

}  // namespace snake::grader
