// Tells a student what a fault is, where it is, and what to try next.
#pragma once

#include <cstdint>
#include <string>

#include "checker/stages.hpp"

namespace snake::grader {

struct Finding {
  Outcome outcome = Outcome::not_run;
  std::string detail{};   // whole lines
  std::string game{};     // the text of a game file that shows it
  std::int64_t move = 0;  // where to open that game

  bool passed() const { return outcome == Outcome::passed; }
};

// Shrinks the failure, and plays it once more to get the student's line and prints.
Finding explain_fault(const Submission& submission, Runner& runner, const Fault& fault);

// Runs nothing, and says nothing of the game. So it suits a hidden one.
Finding explain_briefly(const Submission& submission, const Fault& fault);

Finding explain_no_answer(const Submission& submission, const NoAnswer& failure, int seconds);

}  // namespace snake::grader
