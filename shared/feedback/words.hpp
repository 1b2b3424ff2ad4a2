// The parts of a report, for this folder alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feedback/report.hpp"
#include "marking/marks.hpp"

namespace snake::grader {

// "move_to()" or "the constructor".
std::string name_of(Call call);

// Quotes the student's code in a Finding.
class Quoter {
 public:
  Quoter(const Submission& submission, const Facts& facts)
      : submission_(submission), facts_(facts) {}

  // Adds "LABEL FILE:LINE, in FUNCTION" and that line of code. The first line that is quoted
  // becomes the finding's own. Returns false if the place is in none of the student's files.
  bool quote(std::string_view label, const Place& place, Finding& finding) const;

  // The same for the innermost few functions of a stack.
  bool quote(std::string_view label, const std::vector<Place>& stack, std::size_t most,
             Finding& finding) const;

  // Names one of the variant's functions, if it was seen to run. No line of it is quoted, because
  // the fault can be in any of them.
  void point_at(std::string_view label, Call function, Finding& finding) const;

  const Submission& submission() const { return submission_; }

 private:
  const SourceFile* note(const Place& place, Finding& finding) const;

  const Submission& submission_;
  const Facts& facts_;
};

// In compile_errors.cpp: the errors, or the warnings, or why the code did not reach its first test.
Finding explain_build(const Quoter& quoter, const Facts& facts);

// In faults.cpp.
Finding explain_fault(const Quoter& quoter, const Fault& fault);
Finding explain_death(const Attempt& attempt, const Accident& accident);

// In costs.cpp.
Part explain_costs(const Quoter& quoter, const Facts& facts, const Costs& costs);
Finding explain_misses(const Quoter& quoter, const std::vector<Miss>& misses, const Facts& facts,
                       const Costs& costs, const std::string& hint);
Finding explain_too_slow(const Quoter& quoter, const Series& series);

}  // namespace snake::grader
