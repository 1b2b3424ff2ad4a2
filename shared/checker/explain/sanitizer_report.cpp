#include "checker/explain/sanitizer_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "checker/source_text.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

// How to know an error in a report. The first that matches is taken.
struct Symptom {
  std::string_view mark;
  Outcome outcome;
  std::string_view cause;  // if it ends in a space, the rest of the mark's line follows
  std::string_view advice;
};

constexpr std::string_view kNoMemory = "The program asked for too much memory.";
constexpr std::string_view kEndlessGrowth =
    "Look for a loop that keeps adding, such as a walk round a cycle of links, or a wrong size.";
constexpr std::string_view kBadIndex = "An index or a pointer went outside its array.";
constexpr std::string_view kCheckIndex =
    "Print the index and the array's size just before this line.";
constexpr std::string_view kCheckNull = "Think of a snake of one cell, and of the end of the list.";
constexpr std::string_view kSetAll = "Give every member and every field of a new node a value.";

constexpr std::array<Symptom, 22> kSymptoms{{
    {"heap-use-after-free", Outcome::use_after_free, "Memory was used after it had been freed.",
     "Copy what you need out of a node or an array before you delete it."},
    {"attempting double-free", Outcome::use_after_free, "Memory was freed twice.",
     "Look for two pointers to the same memory that are both deleted."},
    {"stack-use-after", Outcome::use_after_free, "A local variable was used after its end.",
     "Keep no pointer to a local variable. Make a node with new."},
    {"alloc-dealloc-mismatch", Outcome::crash, "Memory was freed in the wrong way.",
     "new needs delete, new[] needs delete[], and malloc() needs free()."},
    {"stack-overflow", Outcome::crash,
     "The stack overflowed: a function calls itself, once per segment or for ever.",
     "Use a loop. A chain of unique_ptr or shared_ptr must be freed in a loop too."},
    {"0xbebebebe", Outcome::crash, "A pointer was followed that had never been given a value.",
     kSetAll},
    {"buffer-overflow", Outcome::crash, kBadIndex, kCheckIndex},
    {"out of bounds", Outcome::crash, kBadIndex, kCheckIndex},
    {"__n < this->size()", Outcome::crash, "An index went outside its vector or Grid.",
     kCheckIndex},
    {"allocation-size-too-big", Outcome::out_of_memory, kNoMemory, kEndlessGrowth},
    {"out of memory", Outcome::out_of_memory, kNoMemory, kEndlessGrowth},
    {"std::bad_alloc", Outcome::out_of_memory, kNoMemory, kEndlessGrowth},
    {"null pointer", Outcome::crash, "A null pointer was followed.", kCheckNull},
    {"division by zero", Outcome::crash, "A number was divided by zero.",
     "Can the capacity or the length be 0 here?"},
    {"runtime error: ", Outcome::crash,
     "Undefined behaviour: ", "Print the values on this line just before it."},
    {"uncaught exception: ", Outcome::crash, "An exception was not caught: ", kCheckIndex},
    {"Assertion ", Outcome::crash,
     "An assertion did not hold: ", "Find the line that made it false."},
    {"assertion ", Outcome::crash,
     "An assertion did not hold: ", "Find the line that made it false."},
    {"AddressSanitizer: ILL", Outcome::crash, "A check in the standard library failed.",
     kCheckIndex},
    {"AddressSanitizer: TRAP", Outcome::crash, "A check in the standard library failed.",
     kCheckIndex},
    {"points to the zero page", Outcome::crash, "A null pointer was followed.", kCheckNull},
    {"SEGV", Outcome::crash, "A pointer led to no valid memory.", kSetAll},
}};

struct Frame {
  const SourceFile* file;
  int line;
  std::string function;
};

struct Stack {
  std::string_view heading;
  std::vector<Frame> frames{};  // in the student's files, innermost first
};

// From "#3 0x4011f2 in snake::(anonymous namespace)::List::at(snake::Cell) const /a/b.cpp:12".
std::string function_in(std::string_view frame) {
  std::string name = replace_all(std::string(after(frame, " in ")), "(anonymous namespace)", "");
  name = name.substr(0, name.find_first_of("( "));
  return name.substr(name.rfind(':') + 1) + "()";
}

// A sanitizer prints a stack for the error, and then for where the memory was freed and allocated.
// macOS leaves out the folder of a file.
std::vector<Stack> stacks_in(const Submission& submission, std::string_view report) {
  std::vector<Stack> stacks;
  std::string_view previous;
  for (const std::string_view line : lines_of(report)) {
    if (line.starts_with("    #0 ")) {
      stacks.push_back({previous});
    }
    for (const SourceFile& file : submission.files) {
      for (const std::string& mark : {fmt::format("{}/{}:", kSourceFolder, file.stored_as),
                                      fmt::format(" {}:", file.stored_as)}) {
        if (line.starts_with("    #") && has(line, mark) && !stacks.empty()) {
          const int number = std::atoi(std::string(after(line, mark)).c_str());
          stacks.back().frames.push_back({&file, number, function_in(line)});
        }
      }
    }
    previous = line;
  }
  return stacks;
}

// A few frames, each with its line of code.
std::string quote_stack(std::string_view label, const Stack& stack, std::size_t most) {
  std::string text;
  std::vector<std::string> seen;
  for (const Frame& frame : stack.frames) {
    const std::string place = quote_line(*frame.file, frame.line, frame.function);
    if (seen.size() < most && !has(place, "SNAKE_REGISTER") &&
        std::count(seen.begin(), seen.end(), frame.function) == 0) {
      text += fmt::format("{} {}", seen.empty() ? label : "called from", place);
      seen.push_back(frame.function);
    }
  }
  return text;
}

}  // namespace

Death explain_death(std::string_view report) {
  for (const Symptom& symptom : kSymptoms) {
    if (has(report, symptom.mark)) {
      const std::string_view rest = symptom.cause.ends_with(' ') ? after(report, symptom.mark) : "";
      return {symptom.outcome, fmt::format("{}{}", symptom.cause, rest), symptom.advice};
    }
  }
  return {Outcome::crash, "The program was stopped.", "Step through the last move."};
}

std::string locate(const Submission& submission, std::string_view report) {
  const std::vector<Stack> stacks = stacks_in(submission, report);
  std::string text;
  for (const Stack& stack : stacks) {
    if (has(stack.heading, "freed by")) {
      text += quote_stack("Freed at", stack, 1);
    } else if (has(stack.heading, "allocated by")) {
      text += quote_stack("Allocated at", stack, 1);
    } else if (&stack == &stacks.front()) {
      text += quote_stack("At", stack, 3);
    }
  }
  return text;
}

}  // namespace snake::grader
