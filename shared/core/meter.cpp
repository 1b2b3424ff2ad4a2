#include "core/meter.hpp"

#include "core/heap.hpp"

#ifdef _MSC_VER
#include <intrin.h>
#endif

// AddressSanitizer may move a function's locals to a "fake stack" on the heap. A student's file can
// be sanitized when this one is not, so the functions are weak: they are null without the
// sanitizer.
#if defined(__ELF__)
#define SNAKE_FAKE_STACK __attribute__((weak))
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SNAKE_FAKE_STACK __attribute__((weak))
#endif
#endif

#ifdef SNAKE_FAKE_STACK
extern "C" SNAKE_FAKE_STACK void* __asan_get_current_fake_stack();
extern "C" SNAKE_FAKE_STACK void* __asan_addr_is_in_fake_stack(void* stack, void* address,
                                                               void** begin, void** end);
#endif

namespace snake {
namespace {

Meter* active_meter = nullptr;

// For an address on the fake stack, where its function's frame is on the real one. Otherwise 0.
std::uintptr_t real_frame_of([[maybe_unused]] const void* address) {
#ifdef SNAKE_FAKE_STACK
  if (__asan_get_current_fake_stack != nullptr) {
    return reinterpret_cast<std::uintptr_t>(__asan_addr_is_in_fake_stack(
        __asan_get_current_fake_stack(), const_cast<void*>(address), nullptr, nullptr));
  }
#endif
  return 0;
}

}  // namespace

// The stack grows downwards. The caller's locals lie at or above this address, and the locals of
// the functions that it calls lie below.
#ifdef _MSC_VER
__declspec(noinline) std::uintptr_t Meter::end_of_callers_frame() {
  return reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress());
}
#else
[[gnu::noinline]] std::uintptr_t Meter::end_of_callers_frame() {
  // On arm64 a function's locals may lie above its frame address, so that address is too low.
#if defined(__clang__) && defined(__aarch64__)
  constexpr std::uintptr_t kOwnFrameBytes = 16;
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) + kOwnFrameBytes;
#elif defined(__clang__)
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
#else
  return reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
#endif
}
#endif

// `auto copy = node->cell` makes a Tracked local, which is no part of the structure.
bool Meter::is_a_local(const void* address) const {
  if (const std::uintptr_t frame = real_frame_of(address); frame != 0) {
    const std::uintptr_t own_frame = real_frame_of(this);
    return frame < (own_frame != 0 ? own_frame : stack_top_);
  }
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  return place < stack_top_ && place >= end_of_callers_frame();
}

Cost& Cost::operator+=(const Cost& other) {
  reads += other.reads;
  writes += other.writes;
  hops += other.hops;
  allocations += other.allocations;
  return *this;
}

Cost& Cost::operator-=(const Cost& other) {
  reads -= other.reads;
  writes -= other.writes;
  hops -= other.hops;
  allocations -= other.allocations;
  return *this;
}

Meter::Meter(Cost& total, AccessListener* listener, std::uintptr_t stack_top)
    : total_(total),
      listener_(listener),
      outer_(active_meter),
      stack_top_(stack_top),
      allocations_before_(allocations_so_far()) {
  active_meter = this;
}

Meter::~Meter() {
  total_.allocations += allocations_so_far() - allocations_before_;
  active_meter = outer_;
}

void Meter::begin_move() {
  if (Meter* meter = active_meter) {
    meter->before_latest_move_ = meter->total_;
    meter->before_latest_move_.allocations += allocations_so_far() - meter->allocations_before_;
  }
}

// g++ takes passing the address on for reading what is there.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
void Meter::report(const void* address, Access access) {
  Meter* meter = active_meter;
  if (meter == nullptr || meter->is_a_local(address)) {
    return;
  }
  ++(access == Access::write ? meter->total_.writes : meter->total_.reads);
  if (access == Access::hop) {
    ++meter->total_.hops;
  }
  if (meter->listener_ != nullptr) {
    // What the listener allocates is not the structure's doing.
    const std::uint64_t before = allocations_so_far();
    meter->listener_->on_access(address, access);
    discount_allocations_since(before);
  }
}
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace snake
