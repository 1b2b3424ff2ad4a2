// The keys of a game file, and guesses at which one a mistyped line means.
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

// The key as someone typed it, in any letter case and with any kind of space for a hyphen.
std::optional<Key> find_key(std::string_view typed);

// The longest key that the line starts with, as a whole word. The next three are empty if none.
std::string_view leading_key(std::string_view line);

// The key whose spelling is nearest to this plain word, if any is near.
std::string_view nearest_key(std::string_view word);

// The key that this plain word is another name for, such as "title" for "name".
std::string_view key_for_synonym(std::string_view word);

// The key that a line was probably meant to set, though it is misspelt or lacks its colon. It is
// strict, because the line may be a title.
std::string_view probable_key(std::string_view line);

// A line cut at its first ':' or '='. Without either, all of it is `key`.
struct SplitLine {
  std::string_view key;
  std::optional<std::string_view> value;
};
SplitLine split_line(std::string_view line);

}  // namespace snake
