#include "checker/explain/compile_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "checker/source_text.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

struct Signature {
  Call call;
  std::string_view name;
  std::string_view text;
};

constexpr std::array<Signature, 8> kSignatures{{
    {Call::at, "at", "Tile at(Cell cell) const override"},
    {Call::tail, "tail", "Cell tail() const override"},
    {Call::move_to, "move_to", "void move_to(Cell target) override"},
    {Call::grow_to, "grow_to", "void grow_to(Cell target) override"},
    {Call::put_food, "put_food", "void put_food(Cell cell) override"},
    {Call::segments, "segments", "std::vector<Cell> segments() const override"},
    {Call::choose_food, "choose_food",
     "void choose_food(std::span<Cell> out, Rng& rng) const override"},
    {Call::check, "check", "std::string check() const override"},
}};

// A line of the output with both marks gets this hint. g++'s words come first, and then clang's.
struct Hint {
  std::string_view mark;
  std::string_view second_mark;
  std::string_view text;
};

constexpr std::string_view kCopyFirst =
    "Copy a Tracked cell before you use its parts: Cell cell = node->cell; and then cell.x.";
constexpr std::string_view kUseIf = "?: cannot mix a Tracked value and a plain one. Use if.";
constexpr std::string_view kCopyCells =
    "Copy Tracked cells into a plain vector like this: return {body_.begin(), body_.end()};";
constexpr std::string_view kAddConst =
    "A const function may call only const functions, and may change no member. If the function "
    "that it calls changes nothing, write const after that function's parameters.";
constexpr std::string_view kConstructor =
    "The class needs a public constructor with the parameters (const Arena& arena, "
    "std::span<const Cell> body).";
constexpr std::string_view kNoBody = "A function is declared, but its body is missing.";
constexpr std::string_view kNoFile =
    "The checker cannot find this file. Hand in your own headers too, and use only standard ones.";

constexpr std::array<Hint, 16> kHints{{
    {"has no member named", "Counted<", kCopyFirst},
    {"no member named", "Counted<", kCopyFirst},
    {"operands to '?:'", "Counted<", kUseIf},
    {"conditional expression is ambiguous", "", kUseIf},
    {"could not convert", "vector<snake::Counted<", kCopyCells},
    {"no viable conversion", "vector<Tracked<", kCopyCells},
    {"discards qualifiers", "as 'this' argument", kAddConst},
    {"but function is not marked const", "", kAddConst},
    {"no matching function for call to", "(const snake::Arena&, std::span<const snake::Cell>&)",
     kConstructor},
    {"no matching constructor for initialization", "unique_ptr.h", kConstructor},
    {"is private within this context", "unique_ptr.h", kConstructor},
    {"calling a private constructor", "", kConstructor},
    {"undefined reference to", "", kNoBody},
    {"Undefined symbols", "", kNoBody},
    {"fatal error", "No such file", kNoFile},
    {"fatal error", "file not found", kNoFile},
}};

template <typename Predicate>
bool any_line(std::string_view output, Predicate fits) {
  const std::vector<std::string_view> lines = lines_of(output);
  return std::any_of(lines.begin(), lines.end(), fits);
}

// Whether the compiler says that the class lacks this function, or that it overrides nothing.
bool is_not_overridden(std::string_view output, const Signature& signature) {
  const std::string gcc_form = fmt::format("::{}(", signature.name);
  const std::string clang_form = fmt::format("'{}'", signature.name);
  const std::string own_form = fmt::format(" {}(", signature.name);
  const std::vector<std::string_view> lines = lines_of(output);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    // The forms of older g++, of g++ 16, and of clang.
    const bool is_pure = has(line, "note:     'virtual") ||
                         (line.starts_with(' ') && has(line, " 'virtual ")) ||
                         has(line, "unimplemented pure virtual");
    const bool is_no_override =
        has(line, "error:") && (has(line, "'override'") || has(line, "return type"));
    if ((is_pure || is_no_override) && (has(line, gcc_form) || has(line, clang_form))) {
      return true;
    }
    if (is_no_override && i + 1 < lines.size() && has(lines[i + 1], own_form)) {
      return true;
    }
  }
  return false;
}

// A pointer called `tail` is the usual case.
bool is_taken_by_a_variable(std::string_view output, const Signature& signature) {
  return any_line(output, [&](std::string_view line) {
    const auto names = [&](std::string_view before, std::string_view after) {
      return has(line, fmt::format("{}{}{}", before, signature.name, after));
    };
    return (has(line, "conflicts with a previous") && (names("::", "(") || names("::", "'"))) ||
           names("duplicate member '", "'") || names("redefinition of '", "' as different kind");
  });
}

std::string explain_signature(const Submission& submission, const Signature& signature) {
  const std::optional<Definition> own = find_definition(submission, signature.call);
  if (!own) {
    return fmt::format(
        "{}: the class has no function {}(). Check the spelling, or add it:\n    {}\n",
        submission.name, signature.name, signature.text);
  }
  const bool lacks_const = has(signature.text, ") const") && !has(own->after_parameters, "const");
  return fmt::format("{}{}. Write:\n    {}\n",
                     quote_line(*own->file, own->line, name_of(signature.call)),
                     lacks_const ? "The word const is missing after the parameters"
                                 : "The types are not those that the game calls",
                     signature.text);
}

// The chain of includes and templates that led to an error means nothing to a beginner.
std::string own_lines(const Submission& submission, std::string_view output) {
  const std::string folder = fmt::format("{}/", kSourceFolder);
  std::string text;
  bool is_kept = false;
  for (const std::string_view line : lines_of(output)) {
    if (!line.starts_with(' ') && has(line, ":")) {
      is_kept = has(line, "error") || has(line, "undefined") ||
                (line.starts_with(folder) && !has(line, "note: candidate"));
    }
    if ((is_kept || line.starts_with("An #include")) && !has(line, "leftover_main") &&
        !line.starts_with("collect2") && !has(line, "   from ")) {
      text.append(line).append("\n");
    }
  }
  for (const SourceFile& file : submission.files) {
    text = replace_all(text, fmt::format("{}{}", folder, file.stored_as), file.name);
  }
  text = replace_all(text, project_root().string() + "/", "");
  return excerpt(replace_all(text, "snake::{anonymous}::", ""), 24);
}

}  // namespace

std::string explain_compiler_output(const Submission& submission, std::string_view output,
                                    bool was_built) {
  if (was_built) {
    // Only the real main() may leave out its return.
    return has(output, "leftover_main") ? "" : own_lines(submission, output);
  }
  std::string text;
  for (const Signature& signature : kSignatures) {
    if (is_taken_by_a_variable(output, signature)) {
      text += fmt::format(
          "{0}A member variable is called {1} too, but one name cannot mean two things. Give the "
          "variable another name, such as {1}_.\n",
          quote_definition(submission, signature.call), signature.name);
    } else if (is_not_overridden(output, signature)) {
      text += explain_signature(submission, signature);
    }
  }
  if (!text.empty()) {
    return text;
  }
  for (const Hint& hint : kHints) {
    const auto fits = [&](std::string_view line) {
      return has(line, hint.mark) && has(line, hint.second_mark);
    };
    if (any_line(output, fits)) {
      const std::string place = hint.text == kConstructor
                                    ? quote_definition(submission, Call::constructor)
                                    : own_lines(submission, output);
      return fmt::format("{}{}\n", place, hint.text);
    }
  }
  return own_lines(submission, output) + "Fix the first error first. It often causes the others.\n";
}

bool may_lack_a_header(std::string_view output) {
  return any_line(output, [](std::string_view line) {
    return has(line, "error:") &&
           (has(line, "is not a member of 'std'") || has(line, "in namespace 'std'") ||
            has(line, "was not declared") || has(line, "undeclared identifier") ||
            has(line, "No such file") || has(line, "file not found") ||
            has(line, "incomplete type") || has(line, "undefined template") ||
            has(line, "no matching function for call to 'find("));
  });
}

bool blames_the_code(std::string_view output) {
  return any_line(output, [](std::string_view line) {
    const bool names_a_line =
        has(line, ": error: ") && !line.starts_with("collect2") &&
        std::count(line.data(), line.data() + line.find(": error: "), ':') >= 2;
    return names_a_line || has(line, "undefined reference to");
  });
}

}  // namespace snake::grader
