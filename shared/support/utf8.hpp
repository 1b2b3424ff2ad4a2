// Reading and writing single characters of UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace unicode {

struct CodePoint {
  char32_t code = 0;
  std::size_t bytes = 0;
};

// The first character of a text that is not empty. A byte that starts no valid sequence is taken
// as Latin-1, so every text can be read.
inline CodePoint first_code_point(std::string_view text) {
  const char32_t lead = static_cast<unsigned char>(text.front());
  const CodePoint latin1{lead, 1};
  if (lead < 0xc2 || lead > 0xf4) {
    return latin1;
  }
  const std::size_t bytes = 2 + std::size_t{lead >= 0xe0} + std::size_t{lead >= 0xf0};
  char32_t code = lead & (0x7fU >> bytes);
  for (std::size_t i = 1; i < bytes; ++i) {
    if (i == text.size() || static_cast<unsigned char>(text[i]) >> 6U != 2) {
      return latin1;
    }
    code = code << 6U | (static_cast<unsigned char>(text[i]) & 0x3fU);
  }
  const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return overlong || surrogate || code > 0x10ffff ? latin1 : CodePoint{code, bytes};
}

inline void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  unsigned following = 1 + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
  text += static_cast<char>(0xff80U >> following | code >> (6 * following));
  while (following-- > 0) {
    text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3fU));
  }
}

}  // namespace unicode
