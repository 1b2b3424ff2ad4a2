// Marks in words. Every sentence of the checker is in this folder, and nothing reads one back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "marking/facts.hpp"
#include "marking/scheme.hpp"
#include "submission/submission.hpp"

namespace snake::grader {

// "wrong answer" or "hang".
std::string_view name_of(Outcome outcome);

struct Finding {
  Outcome outcome = Outcome::not_run;
  std::string detail{};   // whole lines
  std::string game{};     // the text of a game file that shows it
  std::int64_t move = 0;  // where to open that game
  std::string summary{};  // one line, which is the same for every student with this fault
  std::string file{};     // the student's line that is most concerned, if one is known
  int line = 0;

  bool passed() const { return outcome == Outcome::passed; }
};

// A stage, a bound, or the table of costs.
struct Part {
  std::string name;
  double weight;
  double score = 0;
  Finding finding{};
  std::string remark{};  // a few words after the outcome, such as "in 3 of 25 tests"
};

inline constexpr std::string_view kCostPart = "cost";

struct Report {
  std::string title;
  Finding build;  // its detail has the compiler's errors, or warnings
  std::vector<Part> parts{};
  Finding structure{Outcome::passed};
  std::string notes{};                // whole lines on how the marks were reached
  std::vector<std::string> review{};  // why a person should look
  bool is_counted = false;            // its work was measured
  bool is_final = true;               // false after a time-out on the clock
  double seconds = 0;

  double score() const;
  double max_score() const;
  bool passed() const;
};

// Every part that a report has, in order, with nothing run yet.
Report blank_report(const Scheme& scheme);

// Marks the facts, and says what each mark is for.
Report report_on(Facts facts, const Scheme& scheme, const Submission& submission);

// What went wrong in a program that died, in one sentence.
std::string cause_of(const Accident& accident);

// 12.5, or 40 for a whole number.
std::string format_score(double score);

}  // namespace snake::grader
