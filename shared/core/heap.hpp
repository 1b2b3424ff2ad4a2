// Measures the heap, through the counting operator new of new_delete.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

namespace snake {

// The calls of operator new since the program began.
std::uint64_t allocations_so_far();

// Sets the count back to an earlier one, so that measuring tools do not measure themselves.
void discount_allocations_since(std::uint64_t count);

// Lists the blocks that are allocated while it lives and not yet freed, at the sizes asked for.
// Only one ledger may be open at a time.
class HeapLedger {
 public:
  HeapLedger();
  ~HeapLedger();
  HeapLedger(const HeapLedger&) = delete;
  HeapLedger& operator=(const HeapLedger&) = delete;

  std::size_t live_bytes() const { return live_bytes_; }
  std::size_t live_blocks() const { return sizes_.size(); }

  // Called by operator new and operator delete.
  static void note_new(void* block, std::size_t size);
  static void note_delete(void* block);

 private:
  std::unordered_map<void*, std::size_t> sizes_;
  std::size_t live_bytes_ = 0;
};

}  // namespace snake
