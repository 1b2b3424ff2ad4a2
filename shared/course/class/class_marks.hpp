// A class and its marks, joined to the lecturer's gradebook and adjustments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/report.hpp"
#include "course/class/adjustments.hpp"
#include "course/class/download.hpp"
#include "course/class/gradebook.hpp"

namespace snake::grader {

struct Row {
  Student student;
  Adjustment adjustment{};
  std::optional<std::size_t> gradebook_row{};
  std::optional<Marks> marks{};  // once it is graded
  std::string feedback{};        // without the adjustment

  // These need the marks.
  double score() const;
  std::vector<std::string> review() const;
  std::string whole_feedback() const;
};

struct ClassMarks {
  Report blank;
  std::vector<Row> rows{};
  std::vector<std::string> skipped{};
  std::optional<Gradebook> gradebook{};

  // Each throws InputError if it does not fit the class.
  void join_gradebook(Gradebook book);
  void join_adjustments(const std::vector<Adjustment>& adjustments, const fs::path& file);

  // Sets the marks that may be set, and notes in a row's review why another was not.
  void fill_gradebook(bool replaces_marks);

  // The names of the students in the gradebook who handed in nothing.
  std::vector<std::string> not_submitted() const;

  // marks.csv, with the rows that are graded.
  std::string table() const;
};

// Removes what whole_feedback() put in front.
std::string without_adjustment(const std::string& feedback);

}  // namespace snake::grader
