#include "checker/task.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "support/text.hpp"

namespace snake::grader {
namespace {

constexpr int kSeconds = 20;

// How to know an error in a sanitizer's or a library's report. The first that matches is taken.
struct Symptom {
  std::string_view mark;
  std::string_view kind;
  std::string_view meaning;
  std::string_view more = {};  // the rest of the line after this text is worth quoting
};

constexpr std::string_view kNoMemory = "The program asked for too much memory.";
constexpr std::array<Symptom, 18> kSymptoms{{
    {"heap-use-after-free", "use after free", "Memory was used after it had been freed."},
    {"attempting double-free", "use after free", "Memory was freed twice."},
    {"stack-use-after", "use after free", "A local variable was used after its end."},
    {"alloc-dealloc-mismatch", "crash", "new needs delete, new[] delete[], and malloc() free()."},
    {"stack-overflow", "crash",
     "The stack overflowed. Does a function call itself, once for each segment or for ever?"},
    {"buffer-overflow", "crash", "An index or a pointer went outside its array."},
    {"__n < this->size()", "crash", "An index went outside its vector or Grid."},
    {"rss limit exhausted", "out of memory", kNoMemory},
    {"allocation-size-too-big", "out of memory", kNoMemory},
    {"out of memory", "out of memory", kNoMemory},
    {"std::bad_alloc", "out of memory", kNoMemory},
    {"null pointer", "crash", "A null pointer was followed."},
    {"0xbebebebe", "crash", "A pointer was followed that had never been given a value."},
    {"runtime error: ", "crash", "Undefined behaviour: ", "runtime error: "},
    {"what():  ", "crash", "An exception was not caught: ", "what():  "},
    {"terminate called", "crash", "An exception was not caught."},
    {"Assertion ", "crash", "An assertion did not hold: ", "Assertion "},
    {"SEGV", "crash", "A pointer led to no valid memory."},
}};

struct Frame {
  int line;
  std::string function;
};

struct Stack {
  std::string_view heading;
  std::vector<Frame> frames{};  // in the student's file, innermost first
};

// From "#3 0x4011f2 in snake::(anonymous namespace)::List::at(snake::Cell) const /a/b.cpp:12".
std::string function_in(std::string_view frame) {
  std::string name = replace_all(std::string(after(frame, " in ")), "(anonymous namespace)", "");
  name = name.substr(0, name.find_first_of("( "));
  return name.substr(name.rfind(':') + 1);
}

// A sanitizer prints a stack for the error, and then for where the memory was freed and allocated.
std::vector<Stack> stacks_in(std::string_view output) {
  const std::string mark = fmt::format("{}:", kSourceName);
  std::vector<Stack> stacks;
  std::string_view previous;
  for (const std::string_view line : lines_of(output)) {
    if (line.starts_with("    #0 ")) {
      stacks.push_back({previous});
    }
    if (line.starts_with("    #") && has(line, mark) && !stacks.empty()) {
      const int number = std::atoi(std::string(after(line, mark)).c_str());
      stacks.back().frames.push_back({number, function_in(line)});
    }
    previous = line;
  }
  return stacks;
}

// A few frames, each with its line of code.
std::string quote(const Submission& submission, std::string_view label, const Stack& stack,
                  std::size_t most) {
  const std::vector<std::string_view> code = lines_of(submission.code);
  std::string text;
  std::vector<std::string> seen;
  for (const Frame& frame : stack.frames) {
    const auto index = static_cast<std::size_t>(frame.line - 1);
    if (seen.size() == most || index >= code.size() || has(code[index], "SNAKE_REGISTER") ||
        std::count(seen.begin(), seen.end(), frame.function) > 0) {
      continue;
    }
    const std::size_t indent = std::min(code[index].find_first_not_of(" \t"), code[index].size());
    text += fmt::format("{} {}:{}, in {}()\n    {}\n", seen.empty() ? label : "called from",
                        submission.name, frame.line, frame.function, code[index].substr(indent));
    seen.push_back(frame.function);
  }
  return text;
}

std::string locate(const Submission& submission, std::string_view output) {
  const std::vector<Stack> stacks = stacks_in(output);
  std::string text;
  for (const Stack& stack : stacks) {
    if (has(stack.heading, "leak of")) {
      text = text.empty() ? quote(submission, "Allocated at", stack, 1) : text;
    } else if (has(stack.heading, "freed by")) {
      text += quote(submission, "Freed at", stack, 1);
    } else if (has(stack.heading, "allocated by")) {
      text += quote(submission, "Allocated at", stack, 1);
    } else if (&stack == &stacks.front()) {
      text += quote(submission, "At", stack, 3);
    }
  }
  return text;
}

// What happened, for a runner that did not get as far as explaining it.
Finding explain_death(const Ending& ending, std::string_view verdict) {
  if (ending.signal == SIGXFSZ) {
    return {"too much output", "It printed more than a megabyte. Take out debugging output."};
  }
  if (verdict == kHang) {
    const bool in_default = has(ending.output, "snake::Snake::choose_food");
    return {std::string(kHang),
            in_default ? "The default choose_food() never met a cell that at() calls empty."
                       : "A call did not return: a loop never ends, or takes far too long."};
  }
  if (ending.timed_out) {
    return {std::string(kHang), fmt::format("It had not finished after {} s.", kSeconds)};
  }
  if (verdict != kEarlyExit) {
    for (const Symptom& symptom : kSymptoms) {
      if (has(ending.output, symptom.mark)) {
        return {std::string(symptom.kind),
                fmt::format("{}{}", symptom.meaning,
                            symptom.more.empty() ? "" : after(ending.output, symptom.more))};
      }
    }
    if (ending.signal != 0 || has(ending.output, "Sanitizer")) {
      const int signal = ending.signal != 0 ? ending.signal : SIGABRT;
      return {"crash", fmt::format("The program was stopped: {}.", strsignal(signal))};
    }
  }
  return {std::string(kEarlyExit), "The code ended the program before the checks were done."};
}

}  // namespace

void prepare_environment() {
  setenv("LC_ALL", "C", 1);
  setenv("ASAN_OPTIONS",
         "handle_abort=1:handle_sigill=1:hard_rss_limit_mb=512:max_allocation_size_mb=512:"
         "quarantine_size_mb=32:detect_container_overflow=0:color=never",
         1);
  setenv("UBSAN_OPTIONS", "abort_on_error=1:color=never", 1);
  unsetenv("LSAN_OPTIONS");
  unsetenv("VALGRIND_OPTS");
}

Finding run_task(const Submission& submission, const Program& program, const Task& task,
                 const fs::path& folder) {
  std::vector<std::string> command = task.tool;
  command.insert(command.end(),
                 {program.path.string(), std::string(task.name), std::to_string(task.number)});
  // AddressSanitizer reserves terabytes of addresses, and has a limit of its own on what is used.
  const bool checking = task.purpose == Purpose::checking;
  const Limits limits{.seconds = kSeconds,
                      .file_bytes = kMegabyte,
                      .address_space = checking && has_sanitizers() ? 0 : 1024 * kMegabyte,
                      .stack_bytes = checking ? std::uint64_t{kStackBytes} : 0};
  const Ending ending = run_child(command, folder, limits);
  if (ending.status == kCannotStart && access(program.path.c_str(), X_OK) != 0) {
    throw std::runtime_error("cannot run programs in the temporary folder; set TMPDIR to another");
  }

  const std::string verdict = read_file_or_empty(folder / kVerdictFile);
  Finding finding{verdict, read_file_or_empty(folder / kDetailFile)};
  if (verdict == kPassed) {
    return finding;
  }
  if (verdict == kNotRegistered) {
    finding.detail = "The file must have one SNAKE_REGISTER(YourClass); after the class.\n";
    finding.cause = verdict;
  } else if (verdict == kWrongAnswer || verdict == kLeak) {
    finding.cause = finding.detail.substr(0, finding.detail.find('\n'));
    finding.detail += verdict == kLeak ? locate(submission, ending.output) : "";
  } else {
    finding = explain_death(ending, verdict);
    const std::string doing = read_file_or_empty(folder / kDoingFile);
    const std::string place = locate(submission, ending.output);
    finding.cause =
        finding.detail + (finding.kind == kHang ? "" : place.substr(0, place.find('\n')));
    finding.detail += fmt::format("\n{}During: {}\n", place, doing.empty() ? "start-up" : doing);
  }
  finding.detail = excerpt(finding.detail, 40);
  finding.game = read_file_or_empty(folder / kGameFile);
  return finding;
}

}  // namespace snake::grader
