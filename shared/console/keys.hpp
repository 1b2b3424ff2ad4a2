#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace console {

struct Key {
  enum class Code : std::uint8_t { character, up, down, left, right, page_up, page_down, escape };

  Code code;
  char character = 0;  // ASCII, when the code is `character`

  bool operator==(const Key&) const = default;
};

// Turns a terminal's bytes into keys. It takes one byte at a time, so a sequence may arrive in
// pieces, and it swallows whole any sequence that is not one of these keys: function keys, Alt
// combinations, mouse reports, the terminal's replies and pasted text.
class KeyDecoder {
 public:
  std::optional<Key> feed(char byte);

  // Only a silence tells the Esc key from the start of a sequence.
  bool holds_escape() const { return state_ == State::escape && !pasting_; }

  // Says that no more bytes are coming for now: gives a held Esc, and drops half a sequence. If the
  // rest of an arrow key does come later, it is still that arrow, and not the letters that spell
  // it.
  std::optional<Key> expire();

 private:
  enum class State : std::uint8_t { ground, escape, sequence, string, late_escape, late_sequence };

  std::optional<Key> decode(unsigned char byte);
  std::optional<Key> in_ground(unsigned char byte);
  void after_escape(unsigned char byte);
  std::optional<Key> in_sequence(unsigned char byte);
  std::optional<Key> finish_sequence(unsigned char last);

  State state_ = State::ground;
  std::string parameters_;
  std::size_t raw_bytes_ = 0;   // still to skip, whatever they are
  std::size_t utf8_bytes_ = 0;  // still to come of a character beyond ASCII
  bool pasting_ = false;
};

}  // namespace console
