// What an exercise gives marks for. docs/exercises.md describes its file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/cost.hpp"

namespace snake::grader {

struct Condition {
  const Measure* measure;
  bool is_upper;  // at most the limit, or else at least
  Amount limit;
};

// Marks for meeting all of some conditions.
struct Bound {
  std::string name;
  double weight;
  std::vector<Condition> conditions{};
  std::string needs{};  // an earlier bound that must be met too
};

// What tells the data structure that was asked for from any other.
struct Structure {
  std::string name;
  std::vector<Condition> conditions{};
};

// A game of the lecturer's, for the stage `tests`.
struct OwnGame {
  std::string name;
  std::string text;
  bool is_hidden;
};

struct Scheme {
  std::string title{};

  // As in format 1: a stage earns all of its weight or nothing, a fault is charged in every stage
  // that it breaks, and no bound is met until move, grow and collide pass.
  bool is_all_or_nothing = false;

  std::map<Stage, double> weights{};
  std::vector<Bound> bounds{};
  std::optional<Structure> structure{};
  std::vector<std::string> forbidden{};  // such as "std::deque"
  std::vector<OwnGame> games{};
  std::string starter{};  // the code that the class was given, if there is an exercise

  // The least and the most that one fault costs, in marks.
  double least_per_fault = 0;
  std::optional<double> most_per_fault{};
};

}  // namespace snake::grader
