// The global operator new and operator delete, replaced by ones that count.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "core/heap.hpp"

namespace {

std::uint64_t allocation_count = 0;

}  // namespace

std::uint64_t snake::allocations_so_far() { return allocation_count; }
void snake::discount_allocations_since(std::uint64_t count) { allocation_count = count; }

// Every form without an alignment is replaced, so that no block from a sanitizer's operator new
// reaches this operator delete.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* block = std::malloc(std::max<std::size_t>(size, 1));
  if (block != nullptr) {
    ++allocation_count;
    snake::HeapLedger::note_new(block, size);
  }
  return block;
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

void operator delete(void* block) noexcept {
  snake::HeapLedger::note_delete(block);
  std::free(block);
}

void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }
