#include "checker/protocol.hpp"

#include <algorithm>
#include <charconv>

namespace snake::grader {
namespace {

template <typename... Values>
std::vector<std::string> as_numbers(Values... values) {
  return {std::to_string(static_cast<std::uint64_t>(values))...};
}

// Reads the number at the start of `text`, and removes it with the space after it.
template <typename Value>
void take_number(std::string_view& text, Value& value) {
  std::uint64_t number = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  text.remove_prefix(std::min(static_cast<std::size_t>(end - text.data()) + 1, text.size()));
  value = static_cast<Value>(number);
}

template <typename... Values>
void take_numbers(std::string_view& text, Values&... values) {
  (take_number(text, values), ...);
}

std::string with_spaces(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line.append(word).append(" ");
  }
  return line;
}

}  // namespace

std::vector<std::string> to_words(const Request& request) {
  std::vector<std::string> words =
      as_numbers(request.task, request.stage, request.seed, request.workarounds.number(),
                 request.is_known_to_hang, request.prints, request.allows_quadratic, request.length,
                 request.operations.to_ullong());
  for (const Trial& trial : request.trials) {
    words.push_back(std::to_string(trial.test));
    words.push_back(std::to_string(trial.workarounds.number()));
  }
  return words;
}

Request request_from(const std::vector<std::string>& words) {
  const std::string line = with_spaces(words);
  std::string_view rest = line;
  Request request;
  take_numbers(rest, request.task, request.stage, request.seed, request.workarounds,
               request.is_known_to_hang, request.prints, request.allows_quadratic, request.length,
               request.operations);
  while (!rest.empty()) {
    Trial trial{};
    take_numbers(rest, trial.test, trial.workarounds);
    request.trials.push_back(trial);
  }
  return request;
}

std::string to_line(const Attempt& attempt) {
  return with_spaces(as_numbers(attempt.outcome, attempt.call, attempt.last_change, attempt.rule,
                                attempt.calls, attempt.move, attempt.length));
}

Attempt attempt_from(std::string_view& line) {
  Attempt attempt;
  take_numbers(line, attempt.outcome, attempt.call, attempt.last_change, attempt.rule,
               attempt.calls, attempt.move, attempt.length);
  return attempt;
}

}  // namespace snake::grader
