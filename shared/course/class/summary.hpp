#pragma once

#include <string>

#include "course/class/class_marks.hpp"

namespace snake::grader {

// marks-summary.md, once every row is graded. `method` is a sentence on how they were.
std::string format_summary(const ClassMarks& marks, const std::string& starter,
                           const std::string& method);

}  // namespace snake::grader
