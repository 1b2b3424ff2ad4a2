#include "support/letters.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "support/text.hpp"

namespace snake {

std::string caseless(std::string_view text) {
  const std::string valid = printable(text);
  const std::unique_ptr<void, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(valid.c_str())), std::free);
  if (!folded) {
    throw std::bad_alloc();
  }
  return static_cast<const char*>(folded.get());
}

}  // namespace snake
