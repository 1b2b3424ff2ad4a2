// Reads what g++ and clang say of a student's code.
#pragma once

#include <string>
#include <string_view>

#include "checker/submission.hpp"

namespace snake::grader {

// A sentence for each of the common errors. For the rest, and for warnings, the compiler's first
// lines, with the student's own file names.
std::string explain_compiler_output(const Submission& submission, std::string_view output,
                                    bool was_built);

bool may_lack_a_header(std::string_view output);

// Whether there is an error that no fault of the machine could have caused.
bool blames_the_code(std::string_view output);

}  // namespace snake::grader
