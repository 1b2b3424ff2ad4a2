#pragma once

#include <string>

#include "checker/check.hpp"
#include "course/exercise.hpp"

namespace snake::grader {

struct GradeFiles {
  std::string download;
  std::string csv;
  std::string gradebook;  // these may be empty
  std::string column;
  std::string adjust;
  bool replaces_marks = false;
};

// ./run grade: checks each student, settings.jobs at a time. The table of marks is written again
// after each one, and a second run checks only what has changed or is missing.
void grade_class(GradeFiles files, const Exercise& exercise, Settings settings);

}  // namespace snake::grader
