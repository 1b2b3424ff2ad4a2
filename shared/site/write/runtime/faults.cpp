// Reports each fault as the native sanitizers do, and is the harness's Sanitizer.
#include <unistd.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <typeinfo>

#include "harness/watch.hpp"
#include "site/write/runtime/runtime.hpp"

namespace snake::browser {

Options options;

// A trace's frames, as lines of the form kFrameFormat in checker/sanitizer_report.hpp.
SNAKE_FROM_PAGE("printTrace") void print_trace(Trace trace);

// Writes "LINE|FILE|FUNCTION" for a trace's innermost frame that has a line.
SNAKE_FROM_PAGE("describeTrace") void describe_trace(Trace trace, char* text, std::size_t room);

// The page gives no mark if an exception was thrown by code that has a catch.
SNAKE_FROM_PAGE("noteThrow") void note_throw();

namespace {

using grader::Task;

void (*on_death)() = nullptr;

// The harness has just read its request, and the student's globals come next.
[[gnu::constructor(102)]] void read_options() {
  const grader::Request& request = grader::request();
  const bool is_sanitized = request.task != Task::work;
  const bool zeroes = request.workarounds.has(grader::Workaround::zeroed_memory);
  options = {is_sanitized, is_sanitized && !request.workarounds.has(grader::Workaround::any_delete),
             request.task == Task::replay || request.task == Task::holders,
             request.task == Task::memory, static_cast<std::uint8_t>(zeroes ? 0 : 0xbe)};
}

void print(const char* text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text, std::strlen(text));
}

void print_stack(const char* heading, Trace trace) {
  if (trace != 0) {
    print(heading);
    print_trace(trace);
  }
}

void describe_block(const void* block) {
  print("\n=========\n");
  print_stack("allocated by:\n", header_of(address_of(block)).allocated);
}

[[noreturn]] void report(const char* kind, const char* what, Trace trace, std::uintptr_t block) {
  for (const char* text : {"\n=========\n", kind, what, "\n"}) {
    print(text);
  }
  print_stack("", trace);
  if (block != 0) {
    print_stack("freed by:\n", header_of(block).freed);
    print_stack("allocated by:\n", header_of(block).allocated);
  }
  options.shows_lines = false;
  on_death();
  std::_Exit(EXIT_FAILURE);
}

void report_if_sanitized(const char* kind, const char* what) {
  if (options.is_sanitized) {
    report(kind, what, trace_if_shown(), 0);
  }
}

grader::Place function_at(const void* block) {
  std::array<char, 1024> buffer{};
  describe_trace(static_cast<Trace>(address_of(block)), buffer.data(), buffer.size() - 1);
  const std::string text = buffer.data();
  const std::size_t file = text.find('|') + 1;
  const std::size_t function = text.find('|', file) + 1;
  return {text.substr(file, function - file - 1), std::atoi(text.c_str()), text.substr(function)};
}

// How libc++abi lays out a type_info, which knows whether a catch would take an exception.
struct Catcher : std::type_info {
  virtual void unused_first() const = 0;
  virtual void unused_second() const = 0;
  virtual bool can_catch(const std::type_info* thrown, void*& object) const = 0;
};

template <typename Class>
const Class* caught_as(const std::type_info* type, void* object) {
  const auto& catcher = reinterpret_cast<const Catcher&>(typeid(Class));
  return catcher.can_catch(type, object) ? static_cast<const Class*>(object) : nullptr;
}

[[noreturn]] void report_exception(const char* what) {
  note_throw();
  if (grader::request().task == Task::empty) {
    std::terminate();  // that probe has a handler of its own
  }
  grader::progress().thrown = what;
  grader::die(grader::Outcome::crash, grader::Cause::exception);
}

}  // namespace

void report_fault(const char* what, std::uintptr_t block) {
  report("ERROR: AddressSanitizer: ", what, trace_if_shown(), block);
}

extern "C" {

// The page calls this when WebAssembly itself has stopped the program. See TRAPS in ../harness.mjs.
[[gnu::used]] void snake_report_trap(std::size_t kind, Trace trace) {
  constexpr std::array kTraps{"stack-overflow", "ABRT", "division by zero", "SEGV"};
  report("ERROR: AddressSanitizer: ", kTraps.at(kind), options.shows_lines ? trace : 0, 0);
}

void __sanitizer_cov_trace_pc_guard_init(Trace* /*first*/, Trace* /*end*/) {}

// Each block of the student's code has a word of its own, which keeps the trace of its first visit.
const void* snake_block_with(Trace* word) {
  if (*word == 0) {
    *word = take_trace();
  }
  return at_address<void>(*word);
}

void snake_library_check_failed(const char* message) {
  const char* const words = std::strstr(message, " failed: ");
  report_if_sanitized("Assertion ", words == nullptr ? message : words + std::strlen(" failed: "));
}

#define SNAKE_UNDEFINED(NAME, WHAT) \
  void __ubsan_handle_##NAME##_minimal() { report_if_sanitized("runtime error: ", WHAT); }
SNAKE_UNDEFINED(add_overflow, "signed integer overflow in an addition")
SNAKE_UNDEFINED(sub_overflow, "signed integer overflow in a subtraction")
SNAKE_UNDEFINED(mul_overflow, "signed integer overflow in a multiplication")
SNAKE_UNDEFINED(negate_overflow, "signed integer overflow in a negation")
SNAKE_UNDEFINED(divrem_overflow, "division by zero")
SNAKE_UNDEFINED(shift_out_of_bounds, "a shift by a negative number, or by too many bits")
SNAKE_UNDEFINED(out_of_bounds, "an index is out of bounds")
SNAKE_UNDEFINED(load_invalid_value, "a bool or an enum holds no valid value")
SNAKE_UNDEFINED(missing_return, "execution reached the end of a function without returning a value")
SNAKE_UNDEFINED(vla_bound_not_positive, "an array's length is not positive")

// This C++ library cannot unwind the stack, so every exception ends the program.
void* __cxa_allocate_exception(std::size_t size) noexcept { return std::malloc(size); }

[[noreturn]] void __cxa_throw(void* object, std::type_info* type, void* (* /*destroy*/)(void*)) {
  if (caught_as<std::bad_alloc>(type, object) != nullptr) {
    grader::die(grader::Outcome::out_of_memory, grader::Cause::too_much_memory);
  }
  const auto* const error = caught_as<std::exception>(type, object);
  report_exception(error == nullptr ? "" : error->what());
}

[[noreturn]] void __cxa_rethrow() { report_exception(""); }
}

}  // namespace snake::browser

#ifdef __wasm__
// The compiled part of the library calls this where it would throw.
void std::__libcpp_verbose_abort(const char* format, ...) noexcept {
  std::array<char, 256> text{};
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(text.data(), text.size(), format, values);
  va_end(values);
  snake::browser::report_exception(text.data());
}
#endif

const snake::grader::Sanitizer& snake::grader::sanitizer() {
  static constexpr Sanitizer kHooks{[](void (*callback)()) { browser::on_death = callback; },
                                    browser::describe_block, browser::function_at,
                                    browser::missing_bytes};
  return kHooks;
}
