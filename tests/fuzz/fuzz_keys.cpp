// Whatever bytes came before, the decoder invents no character and still takes the next keys.
#include <cstdlib>
#include <span>
#include <string_view>

#include "console/keys.hpp"

namespace {

using console::Key;
using console::KeyDecoder;

std::optional<Key> last_key(KeyDecoder& decoder, std::string_view bytes) {
  std::optional<Key> key;
  for (const char byte : bytes) {
    key = decoder.feed(byte);
  }
  return key;
}

void require(bool condition) {
  if (!condition) {
    std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  KeyDecoder decoder;
  for (const std::uint8_t byte : std::span(data, size)) {
    const std::optional<Key> key = decoder.feed(static_cast<char>(byte));
    if (key && key->code == Key::Code::character) {
      require(byte < 0x80 && key->character == static_cast<char>(byte));
    }
  }
  KeyDecoder after_silence = decoder;
  after_silence.expire();
  require(last_key(after_silence, "q") == Key{Key::Code::character, 'q'});

  last_key(decoder, "\x1b[201~");  // ends a paste, if one was begun
  require(last_key(decoder, "\x1b[A") == Key{Key::Code::up});
  return 0;
}
