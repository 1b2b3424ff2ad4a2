// Whether a submission is the data structure that an exercise asks for, and whether it meets
// bounds.
#pragma once

#include <cstdint>
#include <string>

#include "checker/scheme.hpp"

namespace snake::grader {

struct Judgement {
  enum class Result : std::uint8_t { met, not_met, not_measured };

  Result result = Result::met;
  std::string summary{};  // a few words on the first thing that is not met
  std::string detail{};   // whole lines
};

// A bound needs figures from code that gave right answers. Another structure may show without them.
enum class Evidence : std::uint8_t { checked_only, any };

Judgement judge(const Submission& submission, const std::vector<Condition>& conditions,
                const Costs& costs, Evidence evidence);

// Looks in the compiled code, so an alias is found, and a comment or an #include is not.
Judgement look_for_forbidden(const Submission& submission, const Scheme& scheme, Runner& checking,
                             Workarounds workarounds);

bool is_unchanged_starter(const Submission& submission, const Scheme& scheme);

// Of the six that every variant needs: those that do nothing, or only return a constant.
int count_empty_functions(const Submission& submission);

// Whether the student has written all of the functions: none is empty, and few are the starter's.
bool is_complete(const Submission& submission, const Scheme& scheme);

}  // namespace snake::grader
