#include "gamefile/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/utf8.hpp"

namespace snake {
namespace {

using unicode::CodePoint;
using unicode::first_code_point;

constexpr std::size_t kLongestExcerpt = 40;

char fold(char32_t code) {
  if (code >= 0xff01 && code <= 0xff5e) {  // full-width ASCII
    code -= 0xfee0;
  }
  if (code >= 'A' && code <= 'Z') {
    return static_cast<char>(code - 'A' + 'a');
  }
  if (code >= ' ' && code < 0x7f) {
    return static_cast<char>(code);
  }
  if ((code >= 0x2000 && code <= 0x200b) || code == '\t' || code == '\f') {
    return ' ';
  }
  if ((code >= 0x2010 && code <= 0x2014) || code == 0x2212) {  // a word processor's dashes
    return '-';
  }
  switch (code) {
    case 0x1a:    // the end-of-file mark of DOS
    case 0xa0:    // no-break space
    case 0x202f:  // narrow no-break space
    case 0x3000:  // ideographic space
    case 0xfeff:  // byte-order mark
      return ' ';
    case 0xd7:  // multiplication sign
      return 'x';
    case 0x3001:  // ideographic comma
      return ',';
    case 0x3010:
      return '[';
    case 0x3011:
      return ']';
    default:
      return Scanner::kOther;
  }
}

CodePoint last_code_point(std::string_view text) {
  for (std::size_t bytes = 2; bytes <= 4 && bytes <= text.size(); ++bytes) {
    const CodePoint point = first_code_point(text.substr(text.size() - bytes));
    if (point.bytes == bytes) {
      return point;
    }
  }
  return first_code_point(text.substr(text.size() - 1));
}

}  // namespace

void Scanner::look_beyond_ascii() {
  const CodePoint point = done() ? CodePoint{} : first_code_point(rest_);
  sign_ = done() ? kEnd : fold(point.code);
  bytes_ = point.bytes;
}

std::string quote(std::string_view text) {
  Scanner scanner(text);
  for (std::size_t i = 0; i < kLongestExcerpt; ++i) {
    scanner.next();
  }
  text.remove_suffix(scanner.rest().size());
  return fmt::format("'{}{}'", printable(text), scanner.done() ? "" : "...");
}

std::string_view trim(std::string_view text) {
  if (text.empty() || (is_visible_ascii(text.front()) && is_visible_ascii(text.back()))) {
    return text;
  }
  Scanner scanner(text);
  scanner.skip(" ");
  text = scanner.rest();
  while (!text.empty()) {
    const bool ascii = static_cast<unsigned char>(text.back()) < 0x80;
    const CodePoint last =
        ascii ? CodePoint{static_cast<char32_t>(text.back()), 1} : last_code_point(text);
    if (fold(last.code) != ' ') {
      break;
    }
    text.remove_suffix(last.bytes);
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r') {
    ++length;
  }
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string_view without_comment(std::string_view line) {
  for (std::size_t at = line.find("//"); at != line.npos; at = line.find("//", at + 1)) {
    if (at > 0 && is_visible_ascii(line[at - 1])) {
      continue;
    }
    const std::size_t start = at - std::min<std::size_t>(at, 3);  // a space is 3 bytes at most
    const std::string_view before = line.substr(start, at - start);
    const std::string_view kept = trim(before);
    if (kept.empty() || kept.data() + kept.size() < line.data() + at) {
      return line.substr(0, at);
    }
  }
  return line;
}

std::string plain_word(std::string_view text) {
  std::string word;
  for (Scanner scanner(trim(text)); !scanner.done() && word.size() < kLongestExcerpt;) {
    const char sign = scanner.peek();
    if (sign != ' ' && sign != '_' && sign != '-') {
      word += sign;
    } else if (!word.ends_with('-')) {
      word += '-';
    }
    scanner.next();
  }
  return word;
}

}  // namespace snake
