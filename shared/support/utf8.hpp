// Single characters of UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace unicode {

struct CodePoint {
  char32_t code = 0;
  std::size_t bytes = 0;
};

// The first character of a text that is not empty. A byte that starts no character gives U+FFFD.
CodePoint first_code_point(std::string_view text);

void append_utf8(std::string& text, char32_t code);

// How many columns of a terminal it takes: 0, 1 or 2. A control code counts as 1.
int columns_of(char32_t code);

// The sum for all the characters of a text.
int columns_of(std::string_view text);

}  // namespace unicode
