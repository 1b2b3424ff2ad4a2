// Takes the place of unsanitized.cpp and core/new_delete.cpp under AddressSanitizer. The sanitizer
// keeps its own operator new, which knows the line of each allocation, and the ledger hears of
// malloc() too.
#include <unwind.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/heap.hpp"
#include "harness/watch.hpp"

// GCC has all of these functions, but a header for only some.
extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                              void (*on_free)(const volatile void*));
std::size_t __sanitizer_get_current_allocated_bytes();
void __sanitizer_set_death_callback(void (*callback)());
void __sanitizer_symbolize_pc(void* pc, const char* format, char* out, std::size_t size);
void __asan_describe_address(void* address);

// For a run by hand. To abort is to stop in the debugger, and the stage `memory` finds the leaks.
const char* __asan_default_options() {
  return "abort_on_error=1:detect_leaks=0:detect_container_overflow=0:print_legend=0:"
         "detect_stack_use_after_return=1:verify_asan_link_order=0";
}
const char* __ubsan_default_options() { return "abort_on_error=1"; }
}

namespace snake::grader {
namespace {

constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
constexpr std::size_t kBytesBetweenLooks = std::size_t{8} << 20U;

std::uint64_t allocation_count = 0;
std::size_t bytes_since_last_look = 0;

// The system's own limits on memory do not work with the sanitizer, nor on macOS.
void on_malloc(const volatile void* block, std::size_t size) {
  ++allocation_count;
  bytes_since_last_look += size;
  if (bytes_since_last_look >= kBytesBetweenLooks) {
    bytes_since_last_look = 0;
    if (__sanitizer_get_current_allocated_bytes() > kMostBytes) {
      die(Outcome::out_of_memory, Cause::too_much_memory);
    }
  }
  HeapLedger::note_new(const_cast<void*>(block), size);
}

void on_free(const volatile void* block) { HeapLedger::note_delete(const_cast<void*>(block)); }

[[gnu::constructor]] void install() {
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

Place function_at(const void* instruction) {
  // The symbolizer takes an address for a return address, and looks one byte before it.
  char* const start =
      static_cast<char*>(_Unwind_FindEnclosingFunction(const_cast<void*>(instruction))) + 1;
  const auto part = [&](const char* format) {
    std::array<char, 1024> text{};
    __sanitizer_symbolize_pc(start, format, text.data(), text.size());
    return std::string(text.data());
  };
  const std::string line_and_file = part("%l %s");
  return {line_and_file.substr(line_and_file.find(' ') + 1), std::atoi(line_and_file.c_str()),
          part("%f")};
}

}  // namespace

const Sanitizer& sanitizer() {
  static constexpr Sanitizer kHooks{
      __sanitizer_set_death_callback,
      [](const void* block) { __asan_describe_address(const_cast<void*>(block)); }, function_at};
  return kHooks;
}

}  // namespace snake::grader

std::uint64_t snake::allocations_so_far() { return grader::allocation_count; }
void snake::discount_allocations_since(std::uint64_t count) { grader::allocation_count = count; }
