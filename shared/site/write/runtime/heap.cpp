// malloc() and new. Each block lies between poisoned bytes, and stays poisoned for a while after it
// is freed. The linker leads malloc() to __wrap_malloc(), and __real_malloc() to the library's.
#include "core/heap.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "harness/watch.hpp"
#include "site/write/runtime/runtime.hpp"

extern "C" void* __real_malloc(std::size_t size);
extern "C" void __real_free(void* block);

namespace snake::browser {

bool is_own_allocation = false;

namespace {

// The same limits as natively.
constexpr std::size_t kMostBytes = std::size_t{512} << 20U;
constexpr std::size_t kQuarantineBytes = std::size_t{4} << 20U;
constexpr std::size_t kMostFilled = std::size_t{1} << 20U;

std::uint64_t allocation_count = 0;
std::size_t live_bytes = 0;

Header* oldest_freed = nullptr;
Header* newest_freed = nullptr;
std::size_t freed_bytes = 0;

// With the poisoned bytes behind it.
std::size_t padded(std::size_t size) {
  return (size + std::clamp<std::size_t>(size / 8, 16, 2048) + 15) / 16 * 16;
}

Trace trace_of_block() {
  return is_own_allocation || !options.remembers_blocks ? 0 : trace_if_shown();
}

// The report needs memory too.
[[noreturn]] void run_out_of_memory() {
  live_bytes = 0;
  while (oldest_freed != nullptr) {
    __real_free(std::exchange(oldest_freed, oldest_freed->next_freed));
  }
  freed_bytes = 0;
  grader::die(grader::Outcome::out_of_memory, grader::Cause::too_much_memory);
}

void* allocate(std::size_t size, Maker maker) {
  if (size > kMostBytes || live_bytes + padded(size) > kMostBytes) {
    run_out_of_memory();
  }
  void* const raw = __real_malloc(sizeof(Header) + padded(size));
  if (raw == nullptr) {
    run_out_of_memory();
  }
  const Trace trace = trace_of_block();
  Header* const header = new (raw) Header{size, trace, 0, nullptr, 0, 0, 0, maker, true, false};
  void* const block = header + 1;
  live_bytes += sizeof(Header) + padded(size);
  set_shadow(address_of(header), 0, sizeof(Header), kBeforeBlock);
  set_shadow(address_of(block), size, padded(size), kAfterBlock);
  std::memset(block, options.fill, std::min(size, kMostFilled));
  ++allocation_count;
  if (!std::exchange(is_own_allocation, true)) {
    if (options.measures_sizes) {
      note_allocated(address_of(block));
    }
    HeapLedger::note_new(block, size);
    is_own_allocation = false;
  }
  return block;
}

void put_in_quarantine(Header& header) {
  (oldest_freed == nullptr ? oldest_freed : newest_freed->next_freed) = &header;
  newest_freed = &header;
  freed_bytes += sizeof(Header) + padded(header.size);
  while (freed_bytes > kQuarantineBytes && oldest_freed != newest_freed) {
    freed_bytes -= sizeof(Header) + padded(oldest_freed->size);
    __real_free(std::exchange(oldest_freed, oldest_freed->next_freed));
  }
}

// `size` is what delete takes the block's size to be, if it says.
void release(void* pointer, Maker maker, std::size_t size = 0) {
  const std::uintptr_t block = address_of(pointer);
  if (block == 0) {
    return;
  }
  if (block < kFirstAddress || block >= kEndOfMemory) {
    report_fault(block % 4 == 0 ? "SEGV" : "SEGV on the unset address 0xbebebebe");
  }
  if (block_near(block, 0) != block) {
    report_fault("attempting free on an address which was not malloc()-ed");
  }
  Header& header = header_of(block);
  if (!header.is_live) {
    report_fault("attempting double-free", block);
  }
  if (options.checks_delete && (header.maker != maker || (size != 0 && size != header.size))) {
    report_fault("alloc-dealloc-mismatch", block);
  }
  note_freed(header);
  HeapLedger::note_delete(pointer);
  header.is_live = false;
  header.freed = trace_of_block();
  live_bytes -= std::min(live_bytes, sizeof(Header) + padded(header.size));
  set_shadow(block, 0, (header.size + 7) / 8 * 8, kFreed);
  if (!options.is_sanitized) {
    std::memset(pointer, ~options.fill, header.size);  // as the C library does natively
  }
  put_in_quarantine(header);
}

}  // namespace

std::uintptr_t block_near(std::uintptr_t address, std::size_t reach) {
  std::uintptr_t place = address / 8 * 8;
  while (*shadow_of(place) == kBeforeBlock) {
    place += 8;
  }
  for (std::size_t gone = 0; *shadow_of(place - 8) != kBeforeBlock; gone += 8, place -= 8) {
    if (gone >= reach || place <= kFirstAddress) {
      return 0;
    }
  }
  return place;
}

}  // namespace snake::browser

std::uint64_t snake::allocations_so_far() { return browser::allocation_count; }
void snake::discount_allocations_since(std::uint64_t count) { browser::allocation_count = count; }

using snake::browser::allocate;
using snake::browser::Maker;
using snake::browser::release;

extern "C" {

void* __wrap_malloc(std::size_t size) { return allocate(size, Maker::malloc); }
void __wrap_free(void* block) { release(block, Maker::malloc); }

void* __wrap_calloc(std::size_t count, std::size_t size) {
  const std::size_t bytes = size != 0 && count > SIZE_MAX / size ? SIZE_MAX : count * size;
  return std::memset(__wrap_malloc(bytes), 0, bytes);
}

void* __wrap_realloc(void* old, std::size_t size) {
  using namespace snake::browser;
  void* const block = __wrap_malloc(size);
  if (old != nullptr) {
    const std::size_t kept = std::min(size, header_of(address_of(old)).size);
    snake::grader::count_bytes(kept);
    std::memcpy(block, old, kept);
    __wrap_free(old);
  }
  return block;
}

// WebAssembly reads any address, however it is aligned.
void* __wrap_aligned_alloc(std::size_t /*alignment*/, std::size_t size) {
  return __wrap_malloc(size);
}
int __wrap_posix_memalign(void** block, std::size_t /*alignment*/, std::size_t size) {
  *block = __wrap_malloc(size);
  return 0;
}
}

void* operator new(std::size_t size) { return allocate(size, Maker::new_one); }
void* operator new[](std::size_t size) { return allocate(size, Maker::new_array); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new[](size);
}
void operator delete(void* block) noexcept { release(block, Maker::new_one); }
void operator delete[](void* block) noexcept { release(block, Maker::new_array); }
void operator delete(void* block, std::size_t size) noexcept {
  release(block, Maker::new_one, size);
}
void operator delete[](void* block, std::size_t size) noexcept {
  release(block, Maker::new_array, size);
}
