#include "core/heap.hpp"

#include <algorithm>
#include <utility>

namespace snake {
namespace {

HeapLedger* open_ledger = nullptr;

}  // namespace

HeapLedger::HeapLedger() { open_ledger = this; }
HeapLedger::~HeapLedger() { open_ledger = nullptr; }

HeapLedger::Pause::Pause(HeapLedger& ledger) : ledger_(ledger) { open_ledger = nullptr; }
HeapLedger::Pause::~Pause() { open_ledger = &ledger_; }

std::size_t HeapLedger::live_blocks_since(std::uint64_t earlier) const {
  std::size_t count = 0;
  for (const auto& entry : blocks_) {
    count += entry.second.number >= earlier ? 1 : 0;
  }
  return count;
}

std::vector<HeapLedger::Block> HeapLedger::blocks() const {
  std::vector<Block> list;
  list.reserve(blocks_.size());
  for (const auto& entry : blocks_) {
    list.push_back(entry.second);
  }
  std::sort(list.begin(), list.end(), [](Block a, Block b) { return a.number < b.number; });
  return list;
}

// The ledger's own table allocates too, so the ledger is closed while it is written.
void HeapLedger::note_new(void* block, std::size_t size) {
  if (HeapLedger* ledger = std::exchange(open_ledger, nullptr)) {
    const std::uint64_t before = allocations_so_far();
    ledger->blocks_[block] = {block, size, ledger->blocks_so_far_++};
    ledger->bytes_so_far_ += size;
    ledger->live_bytes_ += size;
    discount_allocations_since(before);
    open_ledger = ledger;
  }
}

void HeapLedger::note_delete(void* block) {
  if (HeapLedger* ledger = std::exchange(open_ledger, nullptr)) {
    if (const auto entry = ledger->blocks_.extract(block)) {
      ledger->live_bytes_ -= entry.mapped().size;
    }
    open_ledger = ledger;
  }
}

}  // namespace snake
