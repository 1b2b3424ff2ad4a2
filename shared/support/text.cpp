#include "support/text.hpp"

#include <utf8/checked.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "support/error.hpp"
#include "support/utf8.hpp"

namespace snake {
namespace {

bool is_control(char32_t code) {
  const bool reorders_text =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool not_in_xml = code == 0xfffe || code == 0xffff;
  return code < ' ' || (code >= 0x7f && code < 0xa0) || reorders_text || not_in_xml;
}

}  // namespace

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return text;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = text.substr(0, end);
    lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view after(std::string_view text, std::string_view mark) {
  if (!has(text, mark)) {
    return {};
  }
  text.remove_prefix(text.find(mark) + mark.size());
  return text.substr(0, text.find('\n'));
}

std::string replace_all(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const unicode::CodePoint point = unicode::first_code_point(text);
    text.remove_prefix(point.bytes);
    const char32_t stand_in = point.code == '\t' ? ' ' : '?';
    unicode::append_utf8(result, is_control(point.code) ? stand_in : point.code);
  }
  return result;
}

std::string excerpt(std::string_view text, std::size_t most, std::string_view indent) {
  constexpr std::size_t kLongestLine = 240;
  std::string result;
  for (const std::string_view line : lines_of(text)) {
    if (most-- == 0) {
      return result.append(indent).append("...\n");
    }
    std::size_t kept = 0;
    while (kept < std::min(line.size(), kLongestLine)) {
      kept += unicode::first_code_point(line.substr(kept)).bytes;
    }
    result.append(line.empty() ? "" : indent).append(printable(line.substr(0, kept)));
    result.append(kept < line.size() ? "...\n" : "\n");
  }
  return result;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '<') {
      escaped += "&lt;";  // some dialects let HTML through even after a backslash
      continue;
    }
    if (std::string_view("\\`*_[]>|&#~$").find(letter) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += letter;
  }
  return escaped;
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  const bool plain = !word.empty() && word.find_first_not_of(kPlain) == std::string::npos;
  return plain ? word : std::string("'").append(replace_all(word, "'", "'\\''")).append("'");
}

std::string decode_text(std::string bytes) {
  bytes = utf16_to_utf8(std::move(bytes));
  bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
  const std::string remedy =
      "use Save As, and choose the encoding UTF-8 (in a spreadsheet, the type CSV UTF-8)";
  if (bytes.find('\0') != std::string::npos) {  // as in UTF-16 without its mark
    throw InputError("this is a binary file; if it is text, " + remedy, 1);
  }
  if (const auto fault = utf8::find_invalid(bytes.begin(), bytes.end()); fault != bytes.end()) {
    throw InputError("this line is not UTF-8 text; " + remedy,
                     1 + static_cast<int>(std::count(bytes.begin(), fault, '\n')));
  }
  return bytes;
}

std::string utf16_to_utf8(std::string bytes) {
  if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) {
    return bytes;
  }
  if (bytes.size() % 2 != 0) {
    throw InputError("this UTF-16 file is cut off in the middle of a character");
  }
  const std::size_t high = bytes[0] == '\xfe' ? 0 : 1;
  std::u16string units;
  units.reserve(bytes.size() / 2);
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) * 256U +
                                   static_cast<unsigned char>(bytes[at + 1 - high]));
  }
  bytes.clear();
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(bytes));
  } catch (const utf8::exception&) {
    throw InputError("this UTF-16 file has half of a character; save it again, as UTF-8",
                     1 + static_cast<int>(std::count(bytes.begin(), bytes.end(), '\n')));
  }
  return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(utf8::starts_with_bom(text.begin(), text.end()) ? 3 : 0);
}

}  // namespace snake
