// Turns what was found into marks.
#pragma once

#include "checker/check.hpp"
#include "checker/structure.hpp"

namespace snake::grader {

struct Examination {
  StageResults results{};
  std::vector<Finding> findings{};  // one per fault
  Costs costs{};
  Judgement forbidden{};
};

// Fills in a blank report.
void award_marks(const Submission& submission, const Scheme& scheme, const Examination& examination,
                 Report& report);

}  // namespace snake::grader
