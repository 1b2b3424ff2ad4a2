#include "tracer/driver/heap_log.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/heap.hpp"

namespace snake::tracer {
namespace {

struct HeapEvent {
  const volatile void* block;
  std::size_t size;
};

constexpr std::size_t kFreed = SIZE_MAX;
constexpr std::size_t kEndOfMove = SIZE_MAX - 1;

struct HeapLog {
  Progress& progress;
  std::vector<HeapEvent> events{};
  std::unordered_set<const volatile void*> live{};

  void add(HeapEvent event) {
    events.push_back(event);
    progress.heap_events = reinterpret_cast<std::uintptr_t>(events.data());
    progress.heap_event_count = events.size();
  }
};

// The log allocates too, so this is null while it is being written.
HeapLog* open_log = nullptr;
bool is_logging = false;

void on_allocate(const volatile void* block, std::size_t size) {
  if (HeapLog* log = is_logging ? std::exchange(open_log, nullptr) : nullptr) {
    log->live.insert(block);
    log->add({block, size});
    open_log = log;
  }
}

// Returns whether the block was listed.
bool note_free(const volatile void* block) {
  HeapLog* log = std::exchange(open_log, nullptr);
  const bool is_listed = log != nullptr && log->live.erase(block) > 0;
  if (is_listed) {
    log->add({block, kFreed});
  }
  open_log = log;
  return is_listed;
}

}  // namespace
}  // namespace snake::tracer

#if SNAKE_HAS_SANITIZERS
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*,
                                                                           std::size_t),
                                                         void (*on_free)(const volatile void*));
#else
// Does the two jobs of AddressSanitizer that the picture needs: it fills a new block with a known
// byte, and it does not use a freed block again.
void* operator new(std::size_t size) {
  void* block = std::malloc(size + 1);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  snake::tracer::on_allocate(block, size);
  return std::memset(block, 0xbe, size);
}

void operator delete(void* block) noexcept {
  if (!snake::tracer::note_free(block)) {
    std::free(block);
  }
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
#endif

namespace snake {

// The driver is linked without core/new_delete.cpp, which defines these.
std::uint64_t allocations_so_far() { return 0; }
void discount_allocations_since(std::uint64_t /*count*/) {}

void tracer::start_heap_log(Progress& progress) {
  static HeapLog log{progress};
  open_log = &log;
#if SNAKE_HAS_SANITIZERS
  __sanitizer_install_malloc_and_free_hooks(on_allocate,
                                            [](const volatile void* block) { note_free(block); });
#endif
}

void tracer::log_allocations(bool on) { is_logging = on; }

void tracer::log_end_of_move() {
  HeapLog* log = std::exchange(open_log, nullptr);
  if (!log->events.empty() && log->events.back().size != kEndOfMove) {
    log->add({nullptr, kEndOfMove});
  }
  open_log = log;
}

std::size_t tracer::live_blocks() { return open_log->live.size(); }

}  // namespace snake
