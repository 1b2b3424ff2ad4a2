#include "support/utf8.hpp"

#include <utf8/checked.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

namespace unicode {
namespace {

// These columns hold from the end of the run before, up to `last`.
struct WidthRun {
  char32_t last;
  int columns;
};

constexpr WidthRun kWidths[] = {
#include <utf8proc_tables/widths.inc>
};

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const char* const start = text.data();
  if (utf8::find_invalid(start, start + std::min<std::size_t>(text.size(), 4)) == start) {
    return {U'\ufffd', 1};
  }
  const char* end = start;
  const char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<std::size_t>(end - start)};
}

void append_utf8(std::string& text, char32_t code) { utf8::append(code, std::back_inserter(text)); }

int columns_of(char32_t code) {
  const WidthRun* run = std::partition_point(std::begin(kWidths), std::end(kWidths),
                                             [&](const WidthRun& one) { return one.last < code; });
  return run == std::end(kWidths) ? 1 : run->columns;
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    columns += columns_of(point.code);
    text.remove_prefix(point.bytes);
  }
  return columns;
}

}  // namespace unicode
