#include "course/class/normal_form.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace snake::grader::cohort {
namespace {

// Types are left out, since a type can be given another name.
constexpr std::array<std::string_view, 24> kKeywords{
    "break",  "case",   "catch",  "class",  "const",  "continue",  "default", "delete",
    "do",     "else",   "enum",   "for",    "if",     "namespace", "new",     "private",
    "public", "return", "static", "struct", "switch", "template",  "throw",   "while"};

bool is_in_word(char sign) {
  const auto byte = static_cast<unsigned char>(sign);
  return std::isalnum(byte) != 0 || sign == '_' || sign == '$' || byte >= 0x80;
}

std::size_t through(std::string_view code, std::string_view end, std::size_t from) {
  return std::min(code.find(end, from), code.size() - end.size()) + end.size();
}

// The token at the start of `code`, or 0 for none, and how long it is there.
std::pair<char, std::size_t> first_token(std::string_view code) {
  const char sign = code.front();
  if (sign == '#' || code.starts_with("//")) {
    return {0, through(code, "\n", 0)};
  }
  if (code.starts_with("/*")) {
    return {0, through(code, "*/", 2)};
  }
  if (code.starts_with("\xc2\xa0")) {  // a no-break space
    return {0, 2};
  }
  std::size_t size = 1;
  if (sign == '"' || sign == '\'') {
    while (size < code.size() && code[size] != sign && code[size] != '\n') {
      size += code[size] == '\\' ? 2U : 1U;
    }
    return {'x', std::min(size + 1, code.size())};
  }
  if (!is_in_word(sign)) {
    return {sign > ' ' && sign < 0x7f && sign != '\\' ? sign : '\0', 1};
  }
  const bool is_number = sign >= '0' && sign <= '9';
  while (size < code.size() && code[size] != '\xc2' &&
         (is_in_word(code[size]) || (is_number && code[size] == '\''))) {
    ++size;
  }
  const auto* const keyword = std::find(kKeywords.begin(), kKeywords.end(), code.substr(0, size));
  return {keyword == kKeywords.end() ? 'x' : static_cast<char>('A' + (keyword - kKeywords.begin())),
          size};
}

}  // namespace

NormalForm normal_form(std::string_view code) {
  NormalForm form;
  for (int line = 1; !code.empty();) {
    const auto [token, size] = first_token(code);
    if (token != 0) {
      form.tokens += token;
      form.lines.push_back(line);
    }
    line += static_cast<int>(std::count(code.data(), code.data() + size, '\n'));
    code.remove_prefix(size);
  }
  return form;
}

std::string word_for(char token) {
  const auto place = static_cast<std::size_t>(token - 'A');
  return place < kKeywords.size() ? std::string(kKeywords.at(place)) : std::string(1, token);
}

}  // namespace snake::grader::cohort
