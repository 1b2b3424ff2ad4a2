#include "checker/sanitizer_report.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/files.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

struct Symptom {
  std::string_view mark;
  Cause cause;
  bool has_message = false;  // the rest of the mark's line
};

// The first that is in a report is taken. The last two take any finding that has no row of its own.
constexpr std::array kSymptoms{
    Symptom{"heap-use-after-free", Cause::use_after_free},
    Symptom{"attempting double-free", Cause::double_free},
    Symptom{"stack-use-after", Cause::dead_local},
    Symptom{"alloc-dealloc-mismatch", Cause::wrong_delete},
    Symptom{"new-delete-type-mismatch", Cause::wrong_delete},
    Symptom{"which was not malloc()-ed", Cause::bad_delete},
    Symptom{"-param-overlap", Cause::overlapping_copy},
    Symptom{"stack-overflow", Cause::stack_overflow},
    Symptom{"0xbebebebe", Cause::unset_pointer},
    Symptom{"0xfefefefe", Cause::unset_pointer},
    Symptom{"0xaaaaaaaaaaaa", Cause::unset_pointer},
    Symptom{"buffer-overflow", Cause::bad_index},
    Symptom{"buffer-underflow", Cause::bad_index},
    Symptom{"negative-size-param", Cause::bad_index},
    Symptom{"out of bounds", Cause::bad_index},
    Symptom{"__n < this->size()", Cause::bad_index},
    Symptom{"allocation-size-too-big", Cause::too_much_memory},
    Symptom{"calloc-overflow", Cause::too_much_memory},
    Symptom{"out of memory", Cause::too_much_memory},
    Symptom{"null pointer", Cause::null_pointer},
    Symptom{"points to the zero page", Cause::null_pointer},
    Symptom{"division by zero", Cause::division_by_zero},
    Symptom{"without returning a value", Cause::no_return},
    Symptom{"runtime error: ", Cause::undefined_behaviour, true},
    Symptom{"Assertion ", Cause::library_check, true},
    Symptom{"assertion ", Cause::library_check, true},
    Symptom{"AddressSanitizer: ILL", Cause::library_check},
    Symptom{"AddressSanitizer: TRAP", Cause::library_check},
    Symptom{"AddressSanitizer: ABRT", Cause::unknown},
    Symptom{"AddressSanitizer: SEGV", Cause::wild_pointer},
    Symptom{"ERROR: AddressSanitizer: ", Cause::other_memory_error, true},
};

// "insert()" from "int snake::(anonymous namespace)::Set<int, Hash>::insert(int) const".
std::string short_name(const std::string& function) {
  std::string name;
  int depth = 0;
  for (const char letter : replace_all(function, "(anonymous namespace)", "")) {
    if (letter == '(' && depth == 0) {
      break;
    }
    const bool is_operator = has(name, "operator");
    depth += letter == '<' && !is_operator ? 1 : 0;
    if (depth == 0 && (letter == ':' || letter == ' ')) {
      name.clear();
    } else if (depth == 0) {
      name += letter;
    }
    depth -= letter == '>' && !is_operator ? 1 : 0;
  }
  return name + "()";
}

}  // namespace

std::string_view prints_in(std::string_view output) {
  std::size_t start = output.size();
  for (const std::string_view mark :
       {"AddressSanitizer", "\n=========", ": runtime error: ", ": Assertion '", " is located "}) {
    if (const std::size_t place = output.find(mark); place != std::string_view::npos) {
      start = std::min(start, output.rfind('\n', place) + 1);
    }
  }
  return output.starts_with("=========") ? "" : output.substr(0, start);
}

std::vector<Stack> stacks_in(std::string_view report) {
  std::vector<Stack> stacks;
  std::string_view previous;
  for (const std::string_view line : lines_of(report)) {
    if (line.starts_with("#0|")) {
      stacks.push_back({previous});
    }
    if (line.starts_with('#') && !stacks.empty()) {
      const std::string number(after(line, "|"));
      const std::string_view file = after(number, "|");
      stacks.back().frames.push_back({std::string(file.substr(0, file.find('|'))),
                                      std::atoi(number.c_str()), std::string(after(file, "|"))});
    }
    previous = line;
  }
  return stacks;
}

// macOS leaves out the folder of a file.
std::vector<Place> own_places(const std::vector<Place>& places, std::string_view source_folder) {
  std::vector<Place> own;
  for (const Place& place : places) {
    const std::string file = fs::path(place.file).lexically_normal().generic_string();
    if (place.line > 0 && (has(file, source_folder) || !has(file, "/"))) {
      own.push_back({has(file, "/") ? std::string(after(file, source_folder)) : file, place.line,
                     short_name(place.function)});
    }
  }
  return own;
}

Accident accident_in(std::string_view output, std::string_view source_folder) {
  const std::string_view report = output.substr(prints_in(output).size());
  Accident accident;
  for (const Symptom& symptom : kSymptoms) {
    if (has(report, symptom.mark)) {
      accident = {symptom.cause,
                  std::string(symptom.has_message ? after(report, symptom.mark) : "")};
      break;
    }
  }
  const std::vector<Stack> stacks = stacks_in(report);
  for (const Stack& stack : stacks) {
    const std::vector<Place> own = own_places(stack.frames, source_folder);
    if (has(stack.heading, "freed by")) {
      accident.freed = own;
    } else if (has(stack.heading, "allocated by") || has(stack.heading, "located in stack")) {
      accident.allocated = own;
    } else if (&stack == stacks.data()) {
      accident.at = own;
    }
  }
  return accident;
}

}  // namespace snake::grader
