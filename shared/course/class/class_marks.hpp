// A class and its marks, joined to the roster, the lecturer's adjustments and the gradebook.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/class/adjustments.hpp"
#include "course/class/roster.hpp"

namespace snake::grader::cohort {

struct Fault {
  std::string name;     // such as "move: hang"
  std::string summary;  // the same for the same fault in other code
  std::string file{};
  int line = 0;  // if it is known
};

// What the checker made of a submission.
struct Result {
  double score = 0;
  std::vector<double> scores{};  // by marked part
  std::string problems{};        // such as "food: hang; memory: leak"
  std::vector<Fault> faults{};
  std::vector<std::string> review{};
  bool is_final = true;    // false after a time-out
  std::string feedback{};  // without the lecturer's note
};

// One student's or one group's work, which is checked once.
struct Answer {
  Work work;
  Submission submission;
  Match match{};
  bool is_confirmed = false;  // the lecturer said whose it is
  std::string rival{};        // another submission that may be the same student's
  std::string published{};    // the project's file that it is a copy of
  std::optional<Result> result{};
  std::vector<std::size_t> rows{};
};

// A line of marks.csv. A group has one for each member.
struct Row {
  std::size_t answer;
  std::optional<std::size_t> person{};
  Adjustment adjustment{};
  std::string kept_out{};  // why its mark is not in the gradebook
  bool is_note_in_gradebook = false;
};

struct ClassMarks {
  // Chooses each submission, for which `starter` is the code that the class was given.
  ClassMarks(Download from, const std::string& starter);

  // Reads the lecturer's export, whose students become the roster. Throws InputError.
  void read_gradebook(const fs::path& path, const std::string& column);

  // Makes the rows. Throws InputError if the gradebook or an adjustment does not fit the class.
  void join(const std::vector<Adjustment>& adjustments = {}, const fs::path& adjustments_file = {});

  // Sets the marks that may be set, and notes why each other was not.
  void fill_gradebook(bool replaces_marks);

  std::string id_of(const Row& row) const;
  std::string label_of(const Row& row) const;

  // These need the results.
  const Result& result_of(const Row& row) const { return answers[row.answer].result.value(); }
  double score_of(const Row& row) const;
  std::vector<std::string> review_of(const Row& row) const;
  std::string feedback_for(const Answer& answer) const;

  // marks.csv, with the rows that are graded.
  std::string table() const;

  std::string title;
  std::vector<std::string> parts;  // those that carry marks
  double max_score = 1;

  Download download;
  std::optional<Gradebook> gradebook;
  Roster roster;
  std::vector<Answer> answers;
  std::vector<Row> rows;

 private:
  bool is_adjusted_alike(const Answer& answer) const;
  std::string why_kept_out(const Row& row, bool replaces_marks) const;
};

// Removes what feedback_for() put in front.
std::string without_adjustment(const std::string& feedback);

// The first few of a list, and how many more there are.
std::string some_of(std::vector<std::string> names, std::size_t most);

}  // namespace snake::grader::cohort
