// Splits a game file into its keys and values.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "gamefile/keys.hpp"

namespace snake {

// Looking for a misspelt key is slow, so it is not done in a title below this line.
inline constexpr int kLinesSearchedForTypos = 1000;

struct Entry {
  Key key;
  std::string_view value;  // trimmed, and without its comment
};

class EntryReader {
 public:
  explicit EntryReader(std::string_view text) : rest_(text) {}

  // The next entry, or nothing at the end. Throws InputError.
  std::optional<Entry> next();

  // The line of the last entry or refusal.
  int line() const { return line_; }

 private:
  enum class Place : std::uint8_t { above_keys, among_keys, in_picture, below_picture };

  Entry read_entry(std::string_view text);
  Entry read_keyless(std::string_view text) const;

  std::string_view rest_;
  int line_ = 0;
  Place place_ = Place::above_keys;
  bool has_rows_ = false;
};

}  // namespace snake
