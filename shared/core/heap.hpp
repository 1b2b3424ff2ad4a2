// Measures the heap, through the counting operator new of new_delete.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace snake {

// The calls of operator new since the program began.
std::uint64_t allocations_so_far();

// Sets the count back to an earlier one, so that measuring tools do not measure themselves.
void discount_allocations_since(std::uint64_t count);

// Lists the blocks that are allocated while it lives and not yet freed, at the sizes asked for.
// Only one ledger may be open at a time.
class HeapLedger {
 public:
  struct Block {
    const void* address;
    std::size_t size;
    std::uint64_t number;  // how many blocks came before it
  };

  // While it lives, new blocks are not listed, so that a tool can use the heap without being
  // counted.
  class Pause {
   public:
    explicit Pause(HeapLedger& ledger);
    ~Pause();
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;

   private:
    HeapLedger& ledger_;
  };

  HeapLedger();
  ~HeapLedger();
  HeapLedger(const HeapLedger&) = delete;
  HeapLedger& operator=(const HeapLedger&) = delete;

  std::size_t live_bytes() const { return live_bytes_; }
  std::size_t live_blocks() const { return blocks_.size(); }

  // These count the blocks that have been freed too.
  std::size_t bytes_so_far() const { return bytes_so_far_; }
  std::uint64_t blocks_so_far() const { return blocks_so_far_; }

  // The live blocks that came after blocks_so_far() was `earlier`.
  std::size_t live_blocks_since(std::uint64_t earlier) const;

  // The live blocks, the oldest first. Call it during a Pause.
  std::vector<Block> blocks() const;

  // Called by operator new and operator delete.
  static void note_new(void* block, std::size_t size);
  static void note_delete(void* block);

 private:
  std::unordered_map<void*, Block> blocks_;
  std::size_t bytes_so_far_ = 0;
  std::uint64_t blocks_so_far_ = 0;
  std::size_t live_bytes_ = 0;
};

}  // namespace snake
