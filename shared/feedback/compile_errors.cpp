// What the compiler said, cut down to what a beginner can use. No mark rests on any of it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "feedback/words.hpp"
#include "submission/recipe.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// core/inspection.hpp has the compiler itself name a missing or wrong function, after this mark.
constexpr std::string_view kOwnSentence = "SNAKE: ";

struct Hint {
  std::string_view mark;
  std::string_view text;
};

constexpr std::string_view kTracked =
    "A Tracked value is not quite a plain one. Copy a cell before you use its parts: Cell cell = "
    "node->cell; and then cell.x. Use if in place of ?:, and copy a vector like this: return "
    "{body_.begin(), body_.end()};";
constexpr std::string_view kConst =
    "A const function may call only const functions, and may change no member. If the function "
    "that it calls changes nothing, write const after that function's parameters.";
constexpr std::string_view kOneName =
    "One name cannot mean two things. If a member variable has the name of a function, such as "
    "tail, give the variable another name, such as tail_.";
constexpr std::string_view kQuotes =
    "This line has a curly quote or a long dash, as a slide or a word processor makes them. Type "
    "it again as a plain \", ' or -.";

// Marks in the line of code that has the first error.
constexpr std::array kHintsByCode{
    Hint{"\xe2\x80\x9c", kQuotes},
    Hint{"\xe2\x80\x9d", kQuotes},
    Hint{"\xe2\x80\x98", kQuotes},
    Hint{"\xe2\x80\x99", kQuotes},
    Hint{"\xe2\x80\x93", kQuotes},
    Hint{"\xe2\x80\x94", kQuotes},
    Hint{"\xe2\x88\x92", kQuotes},
    Hint{
        "#include",
        "If this file cannot be found: hand in your own headers too, and use only standard ones."}};

// Marks in the first error's message, from g++ or from clang.
constexpr std::array kHintsByMessage{Hint{"Counted<", kTracked},
                                     Hint{"Tracked<", kTracked},
                                     Hint{"discards qualifiers", kConst},
                                     Hint{"not marked const", kConst},
                                     Hint{"conflicts with a previous", kOneName},
                                     Hint{"duplicate member", kOneName},
                                     Hint{"as different kind of symbol", kOneName}};

// From "student/node.h:12:5: error: ...". The line is 0 for any other text.
Place place_in(std::string_view message) {
  const std::string_view rest =
      message.starts_with(kSourceFolder) ? after(message, kSourceFolder) : "";
  return {std::string(rest.substr(0, rest.find(':'))),
          std::atoi(std::string(after(rest, ":")).c_str())};
}

// The chain of includes and templates that led to an error means nothing to a beginner.
std::string own_messages(const Submission& submission, std::string_view output) {
  std::string text;
  bool is_kept = false;
  for (const std::string_view line : lines_of(output)) {
    if (!line.starts_with(' ') && has(line, ":")) {
      is_kept = !has(line, kOwnSentence) && !line.starts_with("collect2") &&
                (has(line, "error") || has(line, "undefined") || has(line, "definition") ||
                 (line.starts_with(kSourceFolder) && !has(line, "note: candidate")));
    }
    if (is_kept && !has(line, "   from ")) {
      text.append(line).append("\n");
    }
  }
  for (const SourceFile& file : submission.files) {
    text = replace_all(text, fmt::format("{}{}", kSourceFolder, file.stored_as), file.name);
  }
  return excerpt(replace_all(text, "snake::{anonymous}::", ""), 24);
}

Finding explain_errors(const Quoter& quoter, const BuildFacts& build) {
  Finding finding{.outcome = Outcome::compile_error};
  std::string_view first;
  std::vector<std::string> sentences;
  for (const std::string_view line : lines_of(build.output)) {
    if (const std::string_view own = after(line, kOwnSentence);
        has(line, "error") && !own.empty()) {
      sentences.emplace_back(own.substr(0, own.find('"')));
    }
    first = first.empty() && has(line, "error") && place_in(line).line > 0 ? line : first;
  }
  quoter.quote("", place_in(first), finding);
  // A hint is about the line of the first error, so it stands under that line. The sentences above
  // are about the whole class.
  const std::string code = std::exchange(finding.detail, "");
  const auto add_hints = [&](const auto& hints, std::string_view text) {
    for (const Hint& hint : hints) {
      if (has(text, hint.mark)) {
        sentences = {std::string(hint.text)};
        finding.detail = code;
      }
    }
  };
  add_hints(kHintsByMessage, first);
  add_hints(kHintsByCode, code.substr(0, code.find("//")));
  if (build.is_link_error) {
    sentences = {"A function or a variable is declared, but its definition is missing."};
  }
  const std::string messages = own_messages(quoter.submission(), build.output);
  finding.summary = sentences.empty() ? "The code does not compile." : sentences.front();
  finding.detail = sentences.empty()
                       ? messages + "Fix the first error first. It often causes the others.\n"
                       : fmt::format("{}{}\n{}{}", finding.detail, joined(sentences, "\n"),
                                     messages.empty() ? "" : "\nThe compiler says:\n", messages);
  return finding;
}

}  // namespace

Finding explain_build(const Quoter& quoter, const Facts& facts) {
  const BuildFacts& build = facts.build;
  const auto say = [&](const std::string& sentence, const char* more = "") {
    return Finding{.outcome = build.outcome, .detail = sentence + "\n" + more, .summary = sentence};
  };
  switch (build.outcome) {
    case Outcome::passed:
      return {Outcome::passed,
              own_messages(quoter.submission(), build.output) +
                  (build.was_helped ? "An #include is missing, or the code needs something that "
                                      "only its own compiler has. The checker made up for it.\n"
                                    : "")};
    case Outcome::compile_error:
      return explain_errors(quoter, build);
    case Outcome::no_source_file:
      return say(quoter.submission().problem);
    case Outcome::not_registered:
      return say("The file must have one SNAKE_REGISTER(YourClass); after the class.");
    case Outcome::timed_out:
      return say(fmt::format("It did not finish in the time allowed. Either the code {}, or this "
                             "machine is very busy.",
                             facts.can_count ? "sleeps or waits" : "has a loop that never ends"),
                 "This result is not final.\n");
    default:
      Finding finding = explain_death({.outcome = build.outcome}, build.accident);
      finding.detail += "This happened before main(), while a global variable was being made.\n";
      quoter.quote("At", build.accident.at, 3, finding);
      return finding;
  }
}

}  // namespace snake::grader
