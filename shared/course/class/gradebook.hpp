// A lecturer's export from Canvas's or Blackboard's gradebook, or Moodle's grading worksheet.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/class/upload_name.hpp"
#include "support/csv.hpp"

namespace snake::grader::cohort {

// A student on the roster.
struct Person {
  std::string name{};
  std::string id{};                    // for Blackboard, the username
  std::vector<std::string> logins{};   // usernames, addresses and student numbers
  std::vector<std::string> details{};  // Moodle's cells before the grade; one may be the group

  std::string mark{};  // what the export holds already
  bool is_locked = false;
  bool is_draft = false;
  bool is_late = false;
  std::size_t row = 0;

  std::string label() const {
    const bool has_both = !name.empty() && !id.empty() && name != id;
    return has_both ? name + " (" + id + ")" : (id.empty() ? name : id);
  }
};

class Gradebook {
 public:
  // `column` is what the lecturer typed. If it is empty, the assignment must be the one that
  // Blackboard's `titles` name, or be called `exercise`, or be the only one. Throws InputError.
  Gradebook(const fs::path& path, const std::string& column, const std::string& exercise,
            const std::vector<std::string>& titles = {});

  System system() const { return system_; }
  double maximum() const { return maximum_; }
  std::string heading() const { return table_.rows.front()[mark_column_]; }
  const std::string& title() const { return title_; }  // of the assignment; none in Moodle
  const std::vector<Person>& people() const { return people_; }
  const std::vector<Person>& test_students() const { return test_students_; }

  // `share` is from 0 to 1.
  std::string scaled(double share) const;
  void set_mark(const Person& person, double share);

  // It goes after any comment that is there. Returns false if the export has no such column.
  bool add_note(const Person& person, const std::string& note);

  // The file to import. It cannot clear a mark: Moodle's keeps every other cell, and the others
  // have no other assignment and no row that was not set.
  std::string text() const;

 private:
  struct Assignment {
    std::size_t column;
    std::string title;
    std::string id;
  };

  std::vector<Assignment> assignments(const char* pattern) const;
  void choose(const std::vector<Assignment>& all, const std::vector<std::string>& wanted,
              bool takes_only_one);
  void set_maximum(const std::string& text);
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;

  void read_canvas();
  void read_blackboard();
  std::size_t find_moodle_grade(const std::string& column) const;
  void read_moodle();

  CsvTable table_;
  System system_ = System::none;
  std::string title_;
  std::size_t mark_column_ = 0;
  std::optional<std::size_t> note_column_;
  std::vector<std::size_t> kept_columns_;
  std::vector<bool> is_kept_;  // by row
  double maximum_ = 0;
  bool has_decimal_comma_ = false;
  std::vector<Person> people_;
  std::vector<Person> test_students_;
};

// Reads a CSV file. An InputError names the file.
CsvTable read_table(const fs::path& path);

// The first column whose heading is one of `names`, which are in small letters.
std::optional<std::size_t> column_in(const CsvTable& table,
                                     std::initializer_list<std::string_view> names);

}  // namespace snake::grader::cohort
