#include "core/heap.hpp"

#include <utility>

namespace snake {
namespace {

HeapLedger* open_ledger = nullptr;

}  // namespace

HeapLedger::HeapLedger() { open_ledger = this; }
HeapLedger::~HeapLedger() { open_ledger = nullptr; }

// The ledger's own table allocates too, so the ledger is closed while it is written.
void HeapLedger::note_new(void* block, std::size_t size) {
  if (HeapLedger* ledger = std::exchange(open_ledger, nullptr)) {
    const std::uint64_t before = allocations_so_far();
    ledger->sizes_[block] = size;
    ledger->live_bytes_ += size;
    discount_allocations_since(before);
    open_ledger = ledger;
  }
}

void HeapLedger::note_delete(void* block) {
  if (HeapLedger* ledger = std::exchange(open_ledger, nullptr)) {
    if (const auto entry = ledger->sizes_.extract(block)) {
      ledger->live_bytes_ -= entry.mapped();
    }
    open_ledger = ledger;
  }
}

}  // namespace snake
