// An exercise's weights and bounds. docs/grading.md describes its file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checker/cost.hpp"

namespace snake::grader {

struct Condition {
  const Measure* measure;
  bool is_upper;  // at most the limit, or else at least
  double limit;
};

// Marks for meeting all of some conditions.
struct Bound {
  std::string name;
  double weight;
  std::vector<Condition> conditions{};
  std::string needs{};  // an earlier bound that must be met too
};

struct Exercise {
  std::string title;
  std::map<std::string, double, std::less<>> weights{};  // by stage
  std::vector<Bound> bounds{};
  std::string text{};  // of its file
};

// Takes a name in docs/exercises/ or a file. With "" the stages weigh the same, and there are no
// bounds. Throws InputError.
Exercise load_exercise(const std::string& name);

}  // namespace snake::grader
