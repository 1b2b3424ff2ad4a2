// Reads what AddressSanitizer, UBSan and the standard library print when a program dies.
#pragma once

#include <string>
#include <string_view>

#include "checker/protocol.hpp"
#include "checker/submission.hpp"

namespace snake::grader {

struct Death {
  Outcome outcome;
  std::string cause;  // a sentence
  std::string_view advice;
};

Death explain_death(std::string_view report);

// The student's lines in the report's stacks: where it happened, and where the memory was freed and
// allocated. Nothing if there are none.
std::string locate(const Submission& submission, std::string_view report);

}  // namespace snake::grader
