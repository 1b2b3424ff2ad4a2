// The little that the checker reads from a student's text. Marks for what the code uses come from
// the compiled code.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checker/protocol.hpp"
#include "checker/submission.hpp"

namespace snake::grader {

// Comments and the insides of quotes become spaces. Every line keeps its place.
std::string without_comments(std::string_view code);

// Without comments and white space, to compare two files.
std::string without_layout(std::string_view code);

// Where `word` stands as a whole name at or after `from`, or npos.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0);

bool registers_a_variant(std::string_view code);
bool has_prints(std::string_view code);

// The same code with an empty vector for each of its own calls of segments(), if it has any.
std::optional<Submission> without_calls_of_segments(Submission submission);

struct Definition {
  const SourceFile* file;
  int line;
  std::string after_parameters;  // such as "constoverride"
  std::string body;              // without layout
};

// Where the student wrote one of the variant's functions.
std::optional<Definition> find_definition(const Submission& submission, Call call);

// "move_to()" or "the constructor".
std::string name_of(Call call);

// "FILE:LINE, in FUNCTION" and that line of code, as two whole lines.
std::string quote_line(const SourceFile& file, int line, std::string_view function);

// The same for the first line of a function, or nothing if it is not found.
std::string quote_definition(const Submission& submission, Call call);

}  // namespace snake::grader
