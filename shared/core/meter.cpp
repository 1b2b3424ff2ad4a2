#include "core/meter.hpp"

#include "core/heap.hpp"

#ifdef _MSC_VER
#include <intrin.h>
#define SNAKE_STACK_POSITION() reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress())
#else
#define SNAKE_STACK_POSITION() reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0))
#endif

namespace snake {
namespace {

Meter* active_meter = nullptr;

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
  reads += other.reads;
  writes += other.writes;
  hops += other.hops;
  allocations += other.allocations;
  return *this;
}

Meter::Meter(Cost& total, AccessListener* listener)
    : total_(total),
      listener_(listener),
      outer_(active_meter),
      stack_top_(SNAKE_STACK_POSITION()),
      allocations_before_(allocations_so_far()) {
  active_meter = this;
}

Meter::~Meter() {
  total_.allocations += allocations_so_far() - allocations_before_;
  active_meter = outer_;
}

void Meter::report(const void* address, Access access) {
  Meter* meter = active_meter;
  if (meter == nullptr) {
    return;
  }
  // `auto copy = node->cell` makes a Tracked local. It lies on the stack between this frame and
  // the meter's, and is no part of the structure.
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  if (place >= SNAKE_STACK_POSITION() && place <= meter->stack_top_) {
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

}  // namespace snake
