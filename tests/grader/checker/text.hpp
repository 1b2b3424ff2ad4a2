#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace snake::grader {

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

// What follows the first `mark` on its line, or nothing.
inline std::string_view after(std::string_view text, std::string_view mark) {
  if (!has(text, mark)) {
    return {};
  }
  text.remove_prefix(text.find(mark) + mark.size());
  return text.substr(0, text.find('\n'));
}

inline std::string replace_all(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

// A student's text on its way to a terminal: one line, cut short, without control codes.
inline std::string printable(std::string_view line) {
  constexpr std::size_t kLongest = 240;
  std::string text(line.substr(0, kLongest));
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; };
  std::replace_if(text.begin(), text.end(), is_control, ' ');
  return line.size() > kLongest ? text + "..." : text;
}

// The first lines of a text, each printable and after `indent`.
inline std::string excerpt(std::string_view text, std::size_t most, std::string_view indent = "") {
  std::string result;
  for (const std::string_view line : lines_of(text)) {
    if (most-- == 0) {
      return result.append(indent).append("...\n");
    }
    result.append(line.empty() ? "" : indent).append(printable(line)).append("\n");
  }
  return result;
}

// One word of a shell command.
inline std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  const bool plain = !word.empty() && word.find_first_not_of(kPlain) == std::string::npos;
  return plain ? word : std::string("'").append(replace_all(word, "'", "'\\''")).append("'");
}

}  // namespace snake::grader
