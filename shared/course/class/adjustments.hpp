// The lecturer's own marks and notes. docs/grading.md describes the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace snake::grader::cohort {

struct Adjustment {
  std::string id{};
  std::string name{};
  std::optional<double> score{};  // in place of the checker's
  std::optional<double> add{};    // which may be negative
  std::string note{};
  int line = 0;

  bool changes_mark() const { return score || add; }

  // Then it does not matter which submission is theirs.
  bool marks_a_student() const { return score && name.empty(); }
};

// Throws InputError.
std::vector<Adjustment> read_adjustments(const fs::path& path, double max_score);

}  // namespace snake::grader::cohort
