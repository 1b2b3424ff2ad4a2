#pragma once

#include <cstdint>

#include "exercise/exercise.hpp"

namespace snake::grader {

// Writes an autograder for Gradescope: the scripts in gradescope/, the exercise without its answer,
// the seed, and the sources that the checker is built from. With an empty `zip` it goes to build/.
void pack_autograder(fs::path zip, const Exercise& exercise, std::uint64_t seed);

}  // namespace snake::grader
