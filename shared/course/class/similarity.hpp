// Code that is like other code: a classmate's, or the project's own.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "course/class/class_marks.hpp"

namespace snake::grader::cohort {

// The files that make up the answer: the main file, those that it includes, and their .cpp files.
std::vector<const SourceFile*> files_of(const Submission& submission);

// Their normal form.
std::string tokens_of(const Submission& submission);

// The path of the project's own answer that this is, apart from names, comments and layout. Nothing
// for any other code, and for the starter.
std::string published_original(const Submission& submission, const std::string& starter);

// Each line after the place of its file in files_of().
using MarkedLines = std::set<std::pair<std::size_t, int>>;

struct SimilarPair {
  struct Side {
    std::size_t answer = 0;
    MarkedLines lines{};  // that are shared
  };

  int percent = 0;  // of what the two have beyond the starter; 100 only if that is the same
  Side left{};
  Side right{};
  SourceFile published{""};  // if it is the right side. An installed program lacks its code
};

struct Likeness {
  std::vector<SimilarPair> pairs{};                // the most alike first
  std::vector<std::vector<std::size_t>> copies{};  // answers with one normal form
  std::string failure{};                           // why no pairs were compared
};

// Runs sim_c++, of the package similarity-tester.
Likeness find_likeness(const std::vector<Answer>& answers, const std::string& starter);

}  // namespace snake::grader::cohort
