// Searching text, and making it safe to print.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace snake {

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);

// Only the letters A to Z change.
std::string lower_case(std::string_view text);

// Without spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

std::vector<std::string_view> lines_of(std::string_view text);

// What follows the first `mark` on its line, or nothing.
std::string_view after(std::string_view text, std::string_view mark);

std::string replace_all(std::string text, std::string_view old, std::string_view fresh);

// One line of valid UTF-8. A tab becomes a space and any other control code a '?'. A byte that is
// not UTF-8 is read as Latin-1.
std::string printable(std::string_view text);

// The first `most` lines of a text, each printable, cut short and after `indent`.
std::string excerpt(std::string_view text, std::size_t most, std::string_view indent = "");

// Text that Markdown shows as it is.
std::string escape_markdown(std::string_view text);

// One word of a shell command.
std::string shell_word(const std::string& word);

// Turns UTF-16 with a byte-order mark into UTF-8, and leaves other bytes as they are.
// Throws InputError if the UTF-16 ends in the middle of a character.
std::string utf16_to_utf8(std::string bytes);

}  // namespace snake
