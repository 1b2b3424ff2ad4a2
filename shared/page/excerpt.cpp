#include "page/excerpt.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

namespace snake {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool in_a_name(char sign) {
  return std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_';
}

// The source with its comments and quoted text blanked, so that braces and names in them are not
// taken for code.
std::string code_only(std::string_view source) {
  std::string code(source);
  for (std::size_t at = 0; at < code.size(); ++at) {
    std::size_t end = at;
    if (source.substr(at, 2) == "//") {
      end = source.find('\n', at);
    } else if (source.substr(at, 2) == "/*") {
      end = source.find("*/", at + 2);
    } else if (source[at] == '"') {
      end = std::min(source.find_first_of("\"\n", at + 1), source.size() - 1) + 1;
    }
    if (end = std::min(end, code.size()); end > at) {
      code.replace(at, end - at, end - at, ' ');
      at = end - 1;
    }
  }
  return code;
}

// Just after the bracket that closes the one at `open`.
std::size_t after_group(std::string_view code, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < code.size(); ++at) {
    depth += int{code[at] == '(' || code[at] == '{'} - int{code[at] == ')' || code[at] == '}'};
    if (depth == 0) {
      return at + 1;
    }
  }
  return code.size();
}

struct Definition {
  std::size_t name = kNone;
  std::size_t body = kNone;
  std::size_t end = kNone;
};

// A definition is the name, its parameters, any words such as `const override`, and a brace.
Definition find_definition(std::string_view code, std::string_view name) {
  for (std::size_t at = code.find(name); at != kNone; at = code.find(name, at + 1)) {
    const std::size_t open = std::min(code.find_first_not_of(' ', at + name.size()), code.size());
    if (at == 0 || in_a_name(code[at - 1]) || code.substr(open, 1) != "(") {
      continue;
    }
    std::size_t body = after_group(code, open);
    while (body < code.size() && (in_a_name(code[body]) || code[body] <= ' ')) {
      ++body;
    }
    if (code.substr(body, 1) == "{") {
      return {at, body, after_group(code, body)};
    }
  }
  return {};
}

// The definition's lines and the comment lines above them, moved left to the margin.
std::string lines_of(std::string_view source, const Definition& definition) {
  const auto line_start = [&](std::size_t at) {
    return at == 0 ? 0 : source.rfind('\n', at - 1) + 1;
  };
  std::size_t start = line_start(definition.name);
  const std::size_t indent = source.find_first_not_of(" \t", start) - start;
  while (start > 0 && source.substr(line_start(start - 1) + indent, 2) == "//") {
    start = line_start(start - 1);
  }
  std::string text;
  while (start < definition.end) {
    const std::size_t end = std::min(source.find('\n', start), source.size());
    std::string_view line = source.substr(start, end - start);
    line.remove_prefix(std::min({indent, line.find_first_not_of(" \t"), line.size()}));
    text.append(line.substr(0, line.find('\r'))).append("\n");
    start = end + 1;
  }
  return text;
}

}  // namespace

std::vector<std::string> excerpt_function(std::string_view source, std::string_view name) {
  const std::string blanked = code_only(source);
  const std::string_view code = blanked;
  std::vector<std::string_view> names{name};
  std::vector<std::string> functions;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Definition definition = find_definition(code, names[i]);
    if (definition.name == kNone) {
      continue;
    }
    functions.push_back(lines_of(source, definition));
    // A call is a name that touches its bracket and is not a member of something else.
    for (std::size_t at = code.find('(', definition.body); at < definition.end;
         at = code.find('(', at + 1)) {
      std::size_t first = at;
      while (in_a_name(code[first - 1])) {
        --first;
      }
      const std::string_view called = code.substr(first, at - first);
      const bool keyword = called.empty() || called == "if" || called == "for" || called == "while";
      const bool member =
          code[first - 1] == '.' || code[first - 1] == ':' || code[first - 1] == '>';
      if (!keyword && !member && std::find(names.begin(), names.end(), called) == names.end()) {
        names.push_back(called);
      }
    }
  }
  return functions;
}

}  // namespace snake
