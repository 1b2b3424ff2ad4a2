// The C library's loops over memory, replaced by ones that count their bytes as work. Otherwise
// inserting at the front of a vector, which is one memmove(), would look like O(1).
//
// It is compiled with -fno-builtin, or each loop would be turned into a call of itself.
#include <cstddef>
#include <cstdint>

namespace snake::grader {
void count_bytes(std::size_t bytes);  // watch.hpp would bring the library's own declarations
}

namespace {

using Byte = unsigned char;
using snake::grader::count_bytes;

struct [[gnu::may_alias]] Chunk {
  Byte bytes[16];  // NOLINT(modernize-avoid-c-arrays): <array> declares memcmp()
};

// All of a piece is read before any of it is written, so the two may overlap.
template <typename Piece>
void copy_piece(Byte* to, const Byte* from) {
  const Piece piece = *reinterpret_cast<const Piece*>(from);
  *reinterpret_cast<Piece*>(to) = piece;
}

}  // namespace

extern "C" {

void* memmove(void* target, const void* source, std::size_t size) {
  count_bytes(size);
  auto* const to = static_cast<Byte*>(target);
  const auto* const from = static_cast<const Byte*>(source);
  const bool goes_up = to < from;
  for (std::size_t done = 0; done < size;) {
    const std::size_t step = size - done >= sizeof(Chunk) ? sizeof(Chunk) : 1;
    const std::size_t at = goes_up ? done : size - done - step;
    step == 1 ? copy_piece<Byte>(to + at, from + at) : copy_piece<Chunk>(to + at, from + at);
    done += step;
  }
  return target;
}

void* memcpy(void* target, const void* source, std::size_t size) {
  return memmove(target, source, size);
}

void* memset(void* target, int value, std::size_t size) {
  count_bytes(size);
  for (std::size_t i = 0; i < size; ++i) {
    static_cast<Byte*>(target)[i] = static_cast<Byte>(value);
  }
  return target;
}

void* memchr(const void* source, int value, std::size_t size) {
  const auto* const bytes = static_cast<const Byte*>(source);
  std::size_t at = 0;
  while (at < size && bytes[at] != static_cast<Byte>(value)) {
    ++at;
  }
  count_bytes(at);
  return at == size ? nullptr : const_cast<Byte*>(bytes + at);
}

int memcmp(const void* first, const void* second, std::size_t size) {
  const auto* const a = static_cast<const Byte*>(first);
  const auto* const b = static_cast<const Byte*>(second);
  std::size_t at = 0;
  while (at < size && a[at] == b[at]) {
    ++at;
  }
  count_bytes(at);
  return at == size ? 0 : a[at] - b[at];
}

std::size_t strlen(const char* text) {
  return static_cast<std::size_t>(static_cast<const char*>(memchr(text, 0, PTRDIFF_MAX)) - text);
}
}
