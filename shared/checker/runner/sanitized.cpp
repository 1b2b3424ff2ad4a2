// Takes the place of core/new_delete.cpp under AddressSanitizer. The sanitizer keeps its own
// operator new, which knows the line of each allocation, and the ledger hears of malloc() too.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "checker/runner/isolation.hpp"
#include "core/heap.hpp"

// GCC has all of these functions, but a header for only some.
extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                              void (*on_free)(const volatile void*));
std::size_t __sanitizer_get_current_allocated_bytes();
void __asan_describe_address(void* address);
}

namespace {

constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
constexpr std::size_t kBytesBetweenLooks = std::size_t{8} << 20U;

std::uint64_t allocation_count = 0;
std::size_t bytes_since_last_look = 0;

// The system's own limits on memory do not work with the sanitizer, nor on macOS.
void enforce_memory_limit(std::size_t new_bytes) {
  bytes_since_last_look += new_bytes;
  if (bytes_since_last_look >= kBytesBetweenLooks) {
    bytes_since_last_look = 0;
    if (__sanitizer_get_current_allocated_bytes() > kMostBytes) {
      std::fputs("\nout of memory\n", stderr);
      std::abort();
    }
  }
}

void on_malloc(const volatile void* block, std::size_t size) {
  ++allocation_count;
  enforce_memory_limit(size);
  snake::HeapLedger::note_new(const_cast<void*>(block), size);
}

void on_free(const volatile void* block) {
  snake::HeapLedger::note_delete(const_cast<void*>(block));
}

[[gnu::constructor]] void install() {
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
  snake::grader::describe_block = [](const void* block) {
    __asan_describe_address(const_cast<void*>(block));
  };
}

}  // namespace

std::uint64_t snake::allocations_so_far() { return allocation_count; }
void snake::discount_allocations_since(std::uint64_t count) { allocation_count = count; }
