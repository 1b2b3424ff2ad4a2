// Takes the place of AddressSanitizer's library, which the page's compiler lacks. The compiler
// instruments the student's code as it does natively, and that code calls the functions here.
//
// Each 8 bytes of memory have one shadow byte, at an eighth of their address. It is 0 if they may
// all be used, 1 to 7 if only that many may, and otherwise a Poison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#ifdef __wasm__
#define SNAKE_FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))
#else
#define SNAKE_FROM_PAGE(name)
#endif

namespace snake::browser {

// ../compiler.mjs gives the linker the same two addresses. The shadow lies below the first.
inline constexpr std::uintptr_t kEndOfMemory = std::uintptr_t{1} << 30U;
inline constexpr std::uintptr_t kFirstAddress = kEndOfMemory / 8;

// The compiler chooses those of the stack.
enum Poison : std::uint8_t {
  kReturned = 0xf5,
  kOutOfScope = 0xf8,
  kAfterGlobal = 0xf9,
  kBeforeBlock = 0xfa,
  kAfterBlock = 0xfb,
  kFreed = 0xfd,
};

// NOLINTBEGIN(performance-no-int-to-ptr)
inline std::uint8_t* shadow_of(std::uintptr_t address) {
  return reinterpret_cast<std::uint8_t*>(address / 8);
}
template <typename T>
T* at_address(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);
}
// NOLINTEND(performance-no-int-to-ptr)

inline std::uintptr_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

// Allows the first `usable` of `whole` bytes, and poisons the rest.
void set_shadow(std::uintptr_t start, std::size_t usable, std::size_t whole, Poison poison);

// What the request asks for. Work is measured natively without a sanitizer, so also here.
struct Options {
  bool is_sanitized = true;
  bool checks_delete = true;
  bool shows_lines = false;
  bool measures_sizes = false;
  std::uint8_t fill = 0xbe;
  bool guards_locals = true;
  bool remembers_blocks = true;  // where each was allocated and freed, if lines are shown
};
extern Options options;

// WebAssembly cannot read its own stack, so the page keeps each one under a number. 0 is none.
using Trace = std::uint32_t;
SNAKE_FROM_PAGE("takeTrace") Trace take_trace();
inline Trace trace_if_shown() { return options.shows_lines ? take_trace() : 0; }

// As the compiler describes it.
struct Global {
  std::uintptr_t start;
  std::size_t size;
  std::size_t padded_size;
  std::array<std::uintptr_t, 5> unused;
};
extern std::span<const Global> students_globals;

enum class Maker : std::uint8_t { malloc, new_one, new_array };

// It stands before each block of the heap.
struct alignas(16) Header {
  std::size_t size;
  Trace allocated;
  Trace freed;
  Header* next_freed;
  std::size_t missing_bytes;  // that it would have more on a 64-bit machine
  std::uint32_t last_walk;    // of wide_sizes.cpp, that reached it
  std::uint32_t next_walk;    // the first that it could be found by; 0 if none is to
  Maker maker;
  bool is_live;
  bool has_type;
};

// While it is set, new blocks are the ledger's or this folder's, and are not measured.
extern bool is_own_allocation;

inline Header& header_of(std::uintptr_t block) { return *(at_address<Header>(block) - 1); }

// The block that an address is in or beside, if it is at most `reach` bytes in. Otherwise 0.
std::uintptr_t block_near(std::uintptr_t address, std::size_t reach = SIZE_MAX);

// Prints a report in AddressSanitizer's words, which checker/sanitizer_report.cpp reads, and ends.
[[noreturn]] void report_fault(const char* what, std::uintptr_t block = 0);

// In wide_sizes.cpp.
void note_allocated(std::uintptr_t block);
void note_freed(const Header& header);
std::size_t missing_bytes();

}  // namespace snake::browser
