// The checker, as grading a class uses it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/class/class_marks.hpp"
#include "course/command.hpp"

namespace snake::grader::cohort {

class Checking {
 public:
  // No student's code may read the `secrets`, or the exercise's folder. Throws MachineFault if the
  // compiler cannot give right marks, or if the sandbox is wanted and cannot start.
  Checking(const Exercise& exercise, Settings settings, std::vector<fs::path> secrets);

  // Proves the machine and the exercise on code that is known to be right. Throws MachineFault or
  // InputError, and then nothing may be marked.
  void try_right_answer() const;

  // What an earlier run left in `folder`, if that was final, and for the same code and rules.
  std::optional<Result> recall(const Submission& submission, const fs::path& folder) const;

  // Writes feedback.txt and results.json to `folder`. Many threads may call it at once.
  Result check_into(const Submission& submission, const fs::path& folder) const;

 private:
  std::string fingerprint(const Submission& submission) const;
  std::optional<Result> result_from(const std::string& json, const Submission& submission,
                                    const std::string& feedback) const;

  std::optional<Submission> answer_;  // the exercise's own
  Settings settings_;
  Report blank_;
  std::uint64_t setup_ = 0;  // all that a mark depends on, apart from the student's code
};

// Gives `marks` the exercise's title, parts and maximum.
void take_scheme(const Scheme& scheme, ClassMarks& marks);

}  // namespace snake::grader::cohort
