// Splits a game file into its keys and values.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace snake {

enum class Key : std::uint8_t {
  format,
  title,
  rules,
  size,
  board,
  snake,
  heading,
  wrap,
  growth,
  growth_starts,
  pending_growth,
  foods,
  win_length,
  seed,
  food,
  moves,
  expect_status,
  expect_length,
  expect_score,
  expect_snake,
  // Lines that are written without a key:
  picture_row,
  headline,
};

std::string_view name_of(Key key);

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

  std::string_view next_line();
  Entry read_entry(std::string_view text);
  Entry read_keyless(std::string_view text) const;

  std::string_view rest_;
  int line_ = 0;
  Place place_ = Place::above_keys;
  bool has_rows_ = false;
};

}  // namespace snake
