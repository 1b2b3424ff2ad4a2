// Text as people save and type it: encodings, letter case, odd spaces and full-width signs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake {

// The start of the text in quotes, safe to put in a message.
std::string quote(std::string_view text);

// Without the spaces of any kind at its ends.
std::string_view trim(std::string_view text);

// Removes the first line from the text and returns it. A line ends with LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

// Up to any "//" that starts the line or follows a space.
std::string_view without_comment(std::string_view line);

// A key or a one-word value in its plain form: "Hit  Wall" and "HIT_WALL" give "hit-wall".
std::string plain_word(std::string_view text);

// Reads text as plain lower-case ASCII: every kind of space is ' ', a full-width sign is its
// ASCII form, and what has no such form is kOther.
class Scanner {
 public:
  static constexpr char kEnd = '\0';
  static constexpr char kOther = '\x7f';

  explicit Scanner(std::string_view text) : rest_(text) { look(); }

  bool done() const { return rest_.empty(); }
  char peek() const { return sign_; }
  std::string_view rest() const { return rest_; }

  // The next character as it was typed.
  std::string_view typed() const { return rest_.substr(0, bytes_); }

  void next() {
    rest_.remove_prefix(bytes_);
    look();
  }

  // Steps over the next character if it is one of these.
  bool accept(std::string_view signs) {
    for (const char sign : signs) {
      if (sign == sign_) {
        next();
        return true;
      }
    }
    return false;
  }

  void skip(std::string_view signs) {
    while (accept(signs)) {
    }
  }

 private:
  void look() {
    const char byte = done() ? kEnd : rest_.front();
    if (byte >= ' ' && byte < kOther) {
      sign_ = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
      bytes_ = 1;
    } else {
      look_beyond_ascii();
    }
  }
  void look_beyond_ascii();

  std::string_view rest_;
  char sign_ = kEnd;
  std::size_t bytes_ = 0;
};

constexpr bool is_visible_ascii(char byte) { return byte > ' ' && byte < '\x7f'; }
constexpr bool is_digit(char sign) { return sign >= '0' && sign <= '9'; }
constexpr bool is_letter(char sign) { return sign >= 'a' && sign <= 'z'; }

}  // namespace snake
