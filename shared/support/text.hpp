// Turning bytes into text, searching it, and making it safe to print.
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

// For keywords and extensions: only A to Z change. For names, see caseless() in letters.hpp.
std::string lower_case(std::string_view text);

// Without spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

std::vector<std::string_view> lines_of(std::string_view text);

// What follows the first `mark` on its line, or nothing.
std::string_view after(std::string_view text, std::string_view mark);

std::string replace_all(std::string text, std::string_view old, std::string_view fresh);

// One line of valid UTF-8. A tab becomes a space and any other control code a '?'. A byte that is
// not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);

// The first `most` lines of a text, each printable, cut short and after `indent`.
std::string excerpt(std::string_view text, std::size_t most, std::string_view indent = "");

// Text that Markdown shows as it is.
std::string escape_markdown(std::string_view text);

// One word of a shell command.
std::string shell_word(const std::string& word);

// The text of a file that is UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without a mark.
// For any other bytes it throws an InputError that has the line, and says how to save the file.
std::string decode_text(std::string bytes);

// Its two first steps, for source code, where a compiler takes any bytes in a comment. Bytes with
// no mark stay as they are. Throws InputError if UTF-16 is damaged.
std::string utf16_to_utf8(std::string bytes);
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace snake
