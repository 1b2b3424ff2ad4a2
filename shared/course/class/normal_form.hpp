// C++ without its names, comments and layout. The build stores the project's own answers in this
// form, so that an installed program knows them and cannot give them away.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace snake::grader::cohort {

// One character for each token. A sign stands for itself, a capital for a keyword, and 'x' for any
// name, number or quoted text.
struct NormalForm {
  std::string tokens{};
  std::vector<int> lines{};  // of each token
};

NormalForm normal_form(std::string_view code);

// A word of C++ that has this normal form.
std::string word_for(char token);

struct PublishedAnswer {
  std::string_view path;
  std::string_view tokens;
};

// The model answers, the variants and the baselines. normal_form_main.cpp writes this function.
std::span<const PublishedAnswer> published_answers();

}  // namespace snake::grader::cohort
