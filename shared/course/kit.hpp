// A student's kit: the sheet, the starter, and enough of the project to play and check it offline.
#pragma once

#include "exercise/exercise.hpp"

namespace snake::grader {

// Writes the kit, which holds no answer and no hidden game. An empty path means a file in build/.
void pack_kit(fs::path zip, const Exercise& exercise);

}  // namespace snake::grader
