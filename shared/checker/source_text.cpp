#include "checker/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

constexpr std::array<std::string_view, kCallCount> kFunctionNames{
    "", "", "at", "tail", "move_to", "grow_to", "put_food", "segments", "choose_food", "check", ""};

bool is_name_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_blank(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

std::string without_blanks(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, is_blank);
  return kept;
}

// Just after the bracket that closes the one at `open`.
std::size_t end_of_brackets(std::string_view text, std::size_t open, char closing) {
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += (text[at] == text[open] ? 1 : 0) - (text[at] == closing ? 1 : 0);
    if (depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

// Where a comment or a quoted text that starts at `at` ends, or `at` if none starts there.
std::size_t end_of_comment(std::string_view code, std::size_t at) {
  const std::string_view rest = code.substr(at);
  if (rest.starts_with("//")) {
    return std::min(code.find('\n', at), code.size());
  }
  if (rest.starts_with("/*")) {
    return std::min(code.find("*/", at + 2), code.size() - 2) + 2;
  }
  const bool is_quote =
      rest[0] == '"' || (rest[0] == '\'' && (at == 0 || !is_name_letter(code[at - 1])));
  std::size_t end = at + 1;
  while (is_quote && end < code.size() && code[end] != rest[0] && code[end] != '\n') {
    end += code[end] == '\\' ? 2U : 1U;
  }
  return is_quote ? std::min(end + 1, code.size()) : at;
}

std::string class_name(const Submission& submission) {
  const std::string code = without_layout(submission.all_code());
  const std::string_view rest = after(code, "SNAKE_REGISTER(");
  const std::string_view name = rest.substr(0, rest.find(')'));
  return std::string(name.substr(name.rfind(':') + 1));
}

// A definition is the name, its parameters, a few words such as const, and a body. The last is
// taken, because a helper class with a function of the same name usually comes first.
std::optional<Definition> find_in(const SourceFile& file, std::string_view name, Call call) {
  const std::string code = without_comments(file.code);
  std::optional<Definition> found;
  for (std::size_t at = find_word(code, name); at != kNowhere; at = find_word(code, name, at + 1)) {
    const std::size_t open = code.find_first_not_of(" \t\n", at + name.size());
    const char before = at == 0 ? ' ' : code[at - 1];
    if (open == kNowhere || code[open] != '(' || (before == '~') != (call == Call::destructor)) {
      continue;
    }
    const std::size_t close = end_of_brackets(code, open, ')');
    const std::size_t brace =
        code.find_first_of(call == Call::constructor ? "{;" : "{;)(,=", close);
    if (brace != kNowhere && code[brace] == '{') {
      const std::size_t end = end_of_brackets(code, brace, '}');
      found = {&file, 1 + static_cast<int>(std::count(code.data(), code.data() + at, '\n')),
               without_blanks(code.substr(close, brace - close)),
               without_blanks(code.substr(brace, end - brace))};
    }
  }
  return found;
}

}  // namespace

std::string without_comments(std::string_view code) {
  std::string text(code);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t end = end_of_comment(code, at);
    const std::size_t quote = code[at] == '/' ? 0 : 1;
    for (std::size_t i = at + quote; i + quote < end; ++i) {
      text[i] = code[i] == '\n' ? '\n' : ' ';
    }
    at = std::max(end, at + 1);
  }
  return text;
}

std::string without_layout(std::string_view code) { return without_blanks(without_comments(code)); }

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  for (std::size_t at = text.find(word, from); at != kNowhere; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_name_letter(text[at - 1])) &&
        (end == text.size() || !is_name_letter(text[end]))) {
      return at;
    }
  }
  return kNowhere;
}

bool registers_a_variant(std::string_view code) {
  const std::string text = without_layout(code);
  return has(text, "SNAKE_REGISTER(") && !has(text, "#defineSNAKE_REGISTER");
}

bool has_prints(std::string_view code) {
  const std::string text = without_comments(code);
  const auto words = {"cout",  "cerr",    "clog",     "printf",  "fprintf", "puts",
                      "fputs", "putchar", "ofstream", "fstream", "fopen"};
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return find_word(text, word) != kNowhere; });
}

std::optional<Submission> without_calls_of_segments(Submission submission) {
  constexpr std::string_view kCall = "segments()";
  bool has_calls = false;
  for (SourceFile& file : submission.files) {
    file.code = replace_all(file.code, "this->segments()", kCall);
    const std::string text = without_comments(file.code);
    for (std::size_t at = text.rfind(kCall); at != kNowhere && at > 0;
         at = text.rfind(kCall, at - 1)) {
      const bool is_definition = without_blanks(text.substr(at)).starts_with("segments()const");
      if (!is_definition && !is_name_letter(text[at - 1])) {
        file.code.replace(at, kCall.size(), "std::vector<::snake::Cell>()");
        has_calls = true;
      }
    }
  }
  return has_calls ? std::optional(submission) : std::nullopt;
}

std::optional<Definition> find_definition(const Submission& submission, Call call) {
  const std::string name = call == Call::constructor || call == Call::destructor
                               ? class_name(submission)
                               : std::string(kFunctionNames[static_cast<std::size_t>(call)]);
  for (const SourceFile& file : submission.files) {
    if (auto definition = name.empty() ? std::nullopt : find_in(file, name, call)) {
      return definition;
    }
  }
  return {};
}

std::string name_of(Call call) {
  if (call == Call::constructor || call == Call::destructor) {
    return call == Call::constructor ? "the constructor" : "the destructor";
  }
  return call == Call::none ? "the code before main()"
                            : fmt::format("{}()", kFunctionNames[static_cast<std::size_t>(call)]);
}

std::string quote_line(const SourceFile& file, int line, std::string_view function) {
  const std::vector<std::string_view> lines = lines_of(file.code);
  const auto index = static_cast<std::size_t>(line - 1);
  const std::string_view code = index < lines.size() ? lines[index] : "";
  return fmt::format("{}:{}, in {}\n    {}\n", file.name, line, function,
                     code.substr(std::min(code.find_first_not_of(" \t"), code.size())));
}

std::string quote_definition(const Submission& submission, Call call) {
  const std::optional<Definition> found = find_definition(submission, call);
  return found ? quote_line(*found->file, found->line, name_of(call)) : "";
}

}  // namespace snake::grader
