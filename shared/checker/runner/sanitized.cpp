// Stands in for core/new_delete.cpp under AddressSanitizer. The sanitizer keeps its own operator
// new, which knows the line of each allocation, and the ledger hears of malloc() too.
#include <cstddef>
#include <cstdint>

#include "checker/runner/last_words.hpp"
#include "core/heap.hpp"

// GCC has both functions, but a header for only one.
extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                              void (*on_free)(const volatile void*));
void __sanitizer_set_death_callback(void (*callback)());
}

namespace {

std::uint64_t allocation_count = 0;

void on_malloc(const volatile void* block, std::size_t size) {
  ++allocation_count;
  snake::HeapLedger::note_new(const_cast<void*>(block), size);
}

void on_free(const volatile void* block) {
  snake::HeapLedger::note_delete(const_cast<void*>(block));
}

[[gnu::constructor]] void install() {
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
  __sanitizer_set_death_callback(snake::grader::last_words);
}

}  // namespace

std::uint64_t snake::allocations_so_far() { return allocation_count; }
void snake::discount_allocations_since(std::uint64_t count) { allocation_count = count; }
