// A lecturer's export from Canvas's gradebook, or Moodle's grading worksheet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "course/class/upload_name.hpp"
#include "support/csv.hpp"

namespace snake::grader {

class Gradebook {
 public:
  // `column` names the assignment. If it is empty there must be only one, or one called `title`.
  // Throws InputError.
  Gradebook(const fs::path& path, const std::string& column, const std::string& title);

  System system() const { return system_; }
  double maximum() const { return maximum_; }

  // The rows of real students.
  const std::vector<std::size_t>& rows() const { return students_; }
  std::string name_in(std::size_t row) const;
  std::string id_in(std::size_t row) const;
  bool is_late(std::size_t row) const;

  // By the id. Without one, by a login, an address or a full name that the name is or ends with.
  std::optional<std::size_t> find(const std::string& id, const std::string& name) const;

  // What the export holds for this assignment: a mark, "EX", or nothing.
  std::string existing_mark(std::size_t row) const;
  bool has_mark(std::size_t row, double share) const;

  // `share` is from 0 to 1. A note goes after any comment that is there.
  void set_mark(std::size_t row, double share);
  void add_note(std::size_t row, const std::string& note);

  // The file to import. It cannot clear a mark: Canvas's has no other assignment and no row that
  // was not set, and Moodle's keeps every other cell.
  std::string text() const;

 private:
  void read_canvas(const std::string& column, const std::string& title);
  void read_moodle(const std::string& column);
  std::optional<std::size_t> column_called(std::string_view heading) const;
  std::string scaled(double share) const;

  CsvTable table_;
  System system_ = System::none;
  std::size_t mark_column_ = 0;
  std::size_t name_columns_ = 0;  // those before the marks
  double maximum_ = 0;
  bool has_decimal_comma_ = false;
  std::vector<std::size_t> heading_rows_{0};
  std::vector<std::size_t> students_;
  std::vector<bool> is_set_;
};

}  // namespace snake::grader
