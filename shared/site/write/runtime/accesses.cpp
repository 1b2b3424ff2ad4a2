// What instrumented code calls before it uses memory, and to guard its locals and globals.
#include <algorithm>
#include <array>
#include <cstring>

#include "harness/watch.hpp"
#include "site/write/runtime/runtime.hpp"

extern "C" void* __real_malloc(std::size_t size);

namespace snake::browser {
namespace {

constexpr std::uintptr_t kPage = 4096;

// New memory is filled with 0xbe, and the compiler fills a local pointer with 0xff. A member of
// what that leads to lies just past address 0, but at an odd place.
[[noreturn]] void report_wild(std::uintptr_t address, std::size_t size) {
  const bool is_unset = address >> 16U == 0xbebe || address == UINT32_MAX ||
                        (address < kPage && address % 4 == 3 && size >= 4);
  report_fault(is_unset          ? "SEGV on the unset address 0xbebebebe"
               : address < kPage ? "SEGV on a null pointer"
                                 : "SEGV");
}

[[noreturn]] void report_poisoned(std::uintptr_t address) {
  const std::uint8_t poison = *shadow_of(*shadow_of(address) < 8 ? address + 8 : address);
  if (poison == kReturned || poison == kOutOfScope) {
    report_fault("stack-use-after-return");
  }
  const bool is_heap = poison == kFreed || poison == kBeforeBlock || poison == kAfterBlock;
  report_fault(poison == kFreed ? "heap-use-after-free" : "buffer-overflow",
               is_heap ? block_near(address) : 0);
}

[[gnu::noinline]] void check_range(std::uintptr_t start, std::size_t size) {
  if (size == 0) {
    return;
  }
  if (start < kFirstAddress || start >= kEndOfMemory) {
    report_wild(start, size);
  }
  if (size > kEndOfMemory - start) {
    report_fault("negative-size-param");
  }
  const std::uintptr_t end = options.is_sanitized ? start + size : 0;
  for (std::uintptr_t place = start / 8 * 8; place < end; place += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, shadow_of(place), sizeof eight);
    const std::uint8_t shadow = *shadow_of(place);
    if (eight == 0) {
      place += 56;
    } else if (shadow >= 8 || (shadow != 0 && end - place > shadow)) {
      report_poisoned(std::max(place, start));
    }
  }
}

[[gnu::always_inline]] inline void check(std::uintptr_t address, std::size_t size) {
  if (address - kFirstAddress >= kEndOfMemory - kFirstAddress) {
    report_wild(address, size);
  }
  const auto shadow = static_cast<std::int8_t>(*shadow_of(address));
  if (static_cast<int>(address % 8 + size) > (shadow == 0 ? 8 : shadow)) {
    check_range(address, size);
  }
}

// A function's locals live in one of these frames and not on the stack, so that they stay poisoned
// after it returns. The function finds the address of its flag in the frame's last word.
class Frames {
 public:
  std::uintptr_t take(std::size_t size) {
    const std::size_t count = std::clamp<std::size_t>(kBytes / size, 8, kMost);
    if (first_ == 0) {
      first_ = (address_of(__real_malloc(count * size + 64)) + 63) / 64 * 64;
    }
    for (std::size_t tried = 0; tried < count; ++tried) {
      next_ = next_ + 1 < count ? next_ + 1 : 0;
      if (!is_taken_[next_]) {
        is_taken_[next_] = true;
        const std::uintptr_t frame = first_ + next_ * size;
        flag_of(frame, size) = &is_taken_[next_];
        set_shadow(frame, size, size, kReturned);
        return frame;
      }
    }
    return 0;  // the function then uses the stack
  }

  static void give_back(std::uintptr_t frame, std::size_t size) {
    *flag_of(frame, size) = false;
    set_shadow(frame, 0, size, kReturned);
  }

 private:
  static constexpr std::size_t kBytes = std::size_t{256} << 10U;
  static constexpr std::size_t kMost = 4096;

  static bool*& flag_of(std::uintptr_t frame, std::size_t size) {
    return *at_address<bool*>(frame + size - sizeof(bool*));
  }

  std::uintptr_t first_ = 0;
  std::size_t next_ = 0;
  std::array<bool, kMost> is_taken_{};
};

std::array<Frames, 11> frames;  // of 64 bytes, 128 bytes and so on

bool guards_locals() { return options.is_sanitized && options.guards_locals; }

}  // namespace

std::span<const Global> students_globals;

void set_shadow(std::uintptr_t start, std::size_t usable, std::size_t whole, Poison poison) {
  std::uint8_t* const shadow = shadow_of(start);
  if (whole <= 256) {  // most are, and a call of memset() costs more than this
#pragma clang loop unroll(disable)
    for (std::size_t i = 0; i < whole / 8; ++i) {
      shadow[i] = i < usable / 8 ? 0 : poison;
    }
  } else {
    std::memset(shadow, 0, usable / 8);
    std::memset(shadow + usable / 8, poison, whole / 8 - usable / 8);
  }
  if (usable % 8 != 0) {
    shadow[usable / 8] = usable % 8;
  }
}

extern "C" {

#define SNAKE_ACCESSES(SIZE)                                               \
  void __asan_load##SIZE(std::uintptr_t address) { check(address, SIZE); } \
  void __asan_store##SIZE(std::uintptr_t address) { check(address, SIZE); }
SNAKE_ACCESSES(1)
SNAKE_ACCESSES(2)
SNAKE_ACCESSES(4)
SNAKE_ACCESSES(8)
SNAKE_ACCESSES(16)
void __asan_loadN(std::uintptr_t address, std::size_t size) { check_range(address, size); }
void __asan_storeN(std::uintptr_t address, std::size_t size) { check_range(address, size); }

void* __asan_memmove(void* to, const void* from, std::size_t size) {
  if (size == sizeof(Cell)) {  // by far the most common copy
    check(address_of(from), sizeof(Cell));
    check(address_of(to), sizeof(Cell));
    return std::memmove(to, from, sizeof(Cell));
  }
  check_range(address_of(from), size);
  check_range(address_of(to), size);
  grader::count_bytes(size);
  return std::memmove(to, from, size);
}

void* __asan_memcpy(void* to, const void* from, std::size_t size) {
  const std::size_t apart = std::max(address_of(to), address_of(from)) -  //
                            std::min(address_of(to), address_of(from));
  if (apart != 0 && apart < size && options.is_sanitized) {
    check_range(address_of(from), size);
    check_range(address_of(to), size);
    report_fault("memcpy-param-overlap");
  }
  return __asan_memmove(to, from, size);
}

void* __asan_memset(void* to, int value, std::size_t size) {
  check_range(address_of(to), size);
  grader::count_bytes(size);
  return std::memset(to, value, size);
}

#define SNAKE_FRAMES(N)                                                    \
  std::uintptr_t __asan_stack_malloc_##N(std::size_t /*size*/) {           \
    return guards_locals() ? frames[N].take(64U << (N##U)) : 0;            \
  }                                                                        \
  void __asan_stack_free_##N(std::uintptr_t frame, std::size_t /*size*/) { \
    Frames::give_back(frame, 64U << (N##U));                               \
  }
SNAKE_FRAMES(0)
SNAKE_FRAMES(1)
SNAKE_FRAMES(2)
SNAKE_FRAMES(3)
SNAKE_FRAMES(4)
SNAKE_FRAMES(5)
SNAKE_FRAMES(6)
SNAKE_FRAMES(7)
SNAKE_FRAMES(8)
SNAKE_FRAMES(9)
SNAKE_FRAMES(10)
int __asan_option_detect_stack_use_after_return = 1;

#define SNAKE_SET_SHADOW(BYTE)                                     \
  void __asan_set_shadow_##BYTE(void* shadow, std::size_t count) { \
    std::memset(shadow, 0x##BYTE, count);                          \
  }
SNAKE_SET_SHADOW(00)
SNAKE_SET_SHADOW(f1)
SNAKE_SET_SHADOW(f2)
SNAKE_SET_SHADOW(f3)
SNAKE_SET_SHADOW(f5)
SNAKE_SET_SHADOW(f8)

void __asan_register_globals(const Global* globals, std::size_t count) {
  students_globals = {globals, count};
  for (const Global& global : students_globals) {
    set_shadow(global.start, global.size, global.padded_size, kAfterGlobal);
  }
}

// There is nothing to do for these: no frame is ever unwound, and the program never ends normally.
void __asan_init() {}
void __asan_version_mismatch_check_v8() {}
void __asan_handle_no_return() {}
void __asan_unregister_globals(const Global* /*globals*/, std::size_t /*count*/) {}
void __asan_before_dynamic_init(const char* /*file*/) {}
void __asan_after_dynamic_init() {}

// Natively too, a container's spare room is not guarded.
void __sanitizer_annotate_contiguous_container(const void* /*start*/, const void* /*end*/,
                                               const void* /*old*/, const void* /*middle*/) {}
void __sanitizer_annotate_double_ended_contiguous_container(
    const void* /*start*/, const void* /*end*/, const void* /*old_first*/, const void* /*old_last*/,
    const void* /*first*/, const void* /*last*/) {}
}

}  // namespace snake::browser
