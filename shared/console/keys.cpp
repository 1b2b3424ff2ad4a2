#include "console/keys.hpp"

#include <string_view>

namespace console {
namespace {

constexpr unsigned char kEscape = 0x1b;
constexpr unsigned char kBell = 0x07;
constexpr unsigned char kEightBitCsi = 0x9b;
constexpr unsigned char kEightBitSs3 = 0x8f;
constexpr std::size_t kLongestParameters = 32;

}  // namespace

std::optional<Key> KeyDecoder::feed(char byte) {
  const std::optional<Key> key = decode(static_cast<unsigned char>(byte));
  return pasting_ ? std::nullopt : key;
}

std::optional<Key> KeyDecoder::expire() {
  const bool escape = holds_escape();
  const bool may_be_an_arrow = state_ == State::sequence && parameters_.empty();
  const State before = state_;
  *this = {};
  if (escape || before == State::late_escape) {
    state_ = State::late_escape;
  } else if (may_be_an_arrow || before == State::late_sequence) {
    state_ = State::late_sequence;
  }
  return escape ? std::optional(Key{Key::Code::escape}) : std::nullopt;
}

std::optional<Key> KeyDecoder::decode(unsigned char byte) {
  if (byte == kEscape) {
    state_ = State::escape;  // ESC \, which ends a string, is then swallowed like Alt with a key
    raw_bytes_ = utf8_bytes_ = 0;
    return std::nullopt;
  }
  if (raw_bytes_ > 0) {
    --raw_bytes_;
    return std::nullopt;
  }
  switch (state_) {
    case State::ground:
      return in_ground(byte);
    case State::sequence:
      return in_sequence(byte);
    case State::string:
      state_ = byte == kBell ? State::ground : State::string;
      break;
    case State::escape:
      after_escape(byte);
      break;
    case State::late_escape:
      state_ = byte == '[' || byte == 'O' ? State::sequence : State::ground;
      return state_ == State::ground ? in_ground(byte) : std::nullopt;
    case State::late_sequence:
      state_ = State::ground;
      return byte >= 'A' && byte <= 'D' ? finish_sequence(byte) : in_ground(byte);
  }
  return std::nullopt;
}

std::optional<Key> KeyDecoder::in_ground(unsigned char byte) {
  if (utf8_bytes_ > 0 && byte >> 6U == 2) {
    --utf8_bytes_;
    return std::nullopt;
  }
  utf8_bytes_ = std::size_t{byte >= 0xc0} + std::size_t{byte >= 0xe0} + std::size_t{byte >= 0xf0};
  if (byte == kEightBitCsi || byte == kEightBitSs3) {
    after_escape('[');
  }
  if (byte >= 0x80) {
    return std::nullopt;
  }
  return Key{Key::Code::character, static_cast<char>(byte)};
}

void KeyDecoder::after_escape(unsigned char byte) {
  if (byte == '[' || byte == 'O') {
    state_ = State::sequence;
    parameters_.clear();
  } else if (std::string_view("]P_^X").find(static_cast<char>(byte)) != std::string_view::npos) {
    state_ = State::string;
  } else {
    state_ = State::ground;
    in_ground(byte);  // Alt with a key, which may be several bytes long
  }
}

std::optional<Key> KeyDecoder::in_sequence(unsigned char byte) {
  // rxvt ends a shifted key with '$', which elsewhere is part of a longer sequence.
  const bool rxvt_shift = byte == '$' && parameters_.find_first_of(";?") == std::string::npos;
  if (byte < ' ' || byte >= '@' || rxvt_shift) {
    state_ = State::ground;
    return finish_sequence(byte);
  }
  if (parameters_.size() < kLongestParameters) {
    parameters_ += static_cast<char>(byte);
  }
  return std::nullopt;
}

std::optional<Key> KeyDecoder::finish_sequence(unsigned char last) {
  // A second parameter says which of Shift, Alt and Ctrl were held, and is ignored.
  const std::string_view number = std::string_view(parameters_).substr(0, parameters_.find(';'));
  if (last >= 'A' && last <= 'D' && (number.empty() || number == "1")) {
    constexpr Key::Code kArrows[] = {Key::Code::up, Key::Code::down, Key::Code::right,
                                     Key::Code::left};
    return Key{kArrows[last - 'A']};
  }
  if (last == '~' && (number == "5" || number == "6")) {
    return Key{number == "5" ? Key::Code::page_up : Key::Code::page_down};
  }
  if (last == '~' && (number == "200" || number == "201")) {
    pasting_ = number == "200";
  } else if (last == '[' && number.empty()) {
    raw_bytes_ = 1;  // F1 to F5 on the Linux console
  } else if (last == 'M' && number.empty()) {
    raw_bytes_ = 3;  // an X10 mouse report
  }
  return std::nullopt;
}

}  // namespace console
