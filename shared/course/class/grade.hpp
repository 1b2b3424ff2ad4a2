#pragma once

#include <string>

#include "course/command.hpp"
#include "course/zip.hpp"

namespace snake::grader::cohort {

// The flags of ./run grade as they were typed. All but the first two may be empty.
struct GradeFlags {
  std::string download;
  std::string csv;
  std::string gradebook{};
  std::string column{};
  std::string groups{};
  std::string adjust{};
  std::string seed{};
  std::string code_page = kZipCodePage;
  bool replaces_marks = false;
  bool is_unconfined = false;
};

// Checks each submission, settings.jobs at a time. A second run checks only what has changed or is
// missing.
void grade_class(GradeFlags flags, const Exercise& exercise, Settings settings);

}  // namespace snake::grader::cohort
