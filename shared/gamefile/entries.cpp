#include "gamefile/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "gamefile/text.hpp"

namespace snake {
namespace {

constexpr std::array<std::string_view, 20> kKeyNames{
    "format", "title",  "rules",         "size",           "board",        "snake",       "heading",
    "wrap",   "growth", "growth-starts", "pending-growth", "foods",        "win-length",  "seed",
    "food",   "moves",  "expect-status", "expect-length",  "expect-score", "expect-snake"};

constexpr std::size_t kShortestKey = 4;

// Looking for a misspelt key is slow, so the search ends if a file has this many title lines.
constexpr int kLinesSearchedForSlips = 1000;

std::optional<Key> find_key(std::string_view word) {
  for (std::size_t i = 0; i < kKeyNames.size(); ++i) {
    if (word.starts_with(kKeyNames[i].front()) && word == kKeyNames[i]) {
      return static_cast<Key>(i);
    }
  }
  return std::nullopt;
}

// The longest key that the line starts with, as a whole word.
std::string_view leading_key(std::string_view text) {
  const std::string word = plain_word(text);
  std::string_view longest;
  for (const std::string_view name : kKeyNames) {
    if (word[0] == name[0] && word.starts_with(name) && !is_letter(word[name.size()]) &&
        name.size() > longest.size()) {
      longest = name;
    }
  }
  return longest;
}

// The fewest letters to add, drop or change to turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({changed, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// The key that this word is probably a slip for, if any.
std::string_view nearest_key(std::string_view word) {
  std::string_view nearest;
  std::size_t best = word.size() < 4 ? 2 : 3 + word.size() / 10;
  for (const std::string_view name : kKeyNames) {
    if (const std::size_t distance = edit_distance(word, name); distance < best) {
      best = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string_view without_comment(std::string_view line) {
  for (std::size_t at = line.find("//"); at != line.npos; at = line.find("//", at + 1)) {
    if (at > 0 && is_visible_ascii(line[at - 1])) {
      continue;
    }
    const std::size_t start = at - std::min<std::size_t>(at, 3);  // a space is 3 bytes at most
    const std::string_view before = line.substr(start, at - start);
    const std::string_view kept = trim(before);
    if (kept.empty() || kept.data() + kept.size() < line.data() + at) {
      return line.substr(0, at);
    }
  }
  return line;
}

// Rows and comments both start with '#'. Only a comment has a word in it.
bool has_a_word(std::string_view text) {
  int letters = 0;
  for (Scanner scanner(text); !scanner.done() && letters < 2; scanner.next()) {
    const char sign = scanner.peek();
    if ((is_letter(sign) && sign != 'v') || sign == Scanner::kOther) {
      ++letters;
    } else if (sign != 'v') {
      letters = 0;
    }
  }
  const bool walled = text.ends_with('#') && !text.starts_with("# ");  // a row with a slip in it
  return letters == 2 && !walled;
}

}  // namespace

std::string_view name_of(Key key) { return kKeyNames.at(static_cast<std::size_t>(key)); }

std::string_view EntryReader::next_line() {
  std::size_t length = 0;
  while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') {
    ++length;
  }
  const std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(length);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  ++line_;
  return text.empty() ? text : trim(without_comment(text));
}

std::optional<Entry> EntryReader::next() {
  while (!rest_.empty()) {
    const std::string_view text = next_line();
    if (text.empty()) {
      continue;
    }
    if (Scanner(text).peek() != '#') {
      return read_entry(text);
    }
    const bool near_picture = place_ == Place::in_picture || place_ == Place::below_picture;
    if (near_picture && !has_a_word(text)) {
      has_rows_ = true;
      return read_keyless(text);
    }
    if (near_picture && has_rows_) {
      place_ = Place::below_picture;
    }
  }
  return std::nullopt;
}

Entry EntryReader::read_entry(std::string_view text) {
  Scanner scanner(text);
  while (!scanner.done() && scanner.peek() != ':' && scanner.peek() != '=') {
    scanner.next();
  }
  if (scanner.done()) {
    has_rows_ = true;
    return read_keyless(text);
  }
  const std::string_view typed_key = trim(text.substr(0, text.size() - scanner.rest().size()));
  std::optional<Key> key = find_key(typed_key);
  if (!key && typed_key.size() >= kShortestKey) {
    key = find_key(plain_word(typed_key));
  }
  if (key) {
    scanner.next();
    const std::string_view value = trim(scanner.rest());
    place_ = *key == Key::board ? Place::in_picture : Place::among_keys;
    has_rows_ = !value.empty();
    return {*key, value};
  }
  while (!scanner.done() && scanner.peek() != ':') {
    scanner.next();
  }
  const bool may_be_title = scanner.done() && place_ == Place::above_keys;  // "=== Level 1 ==="
  if (!may_be_title || line_ <= kLinesSearchedForSlips) {
    if (const std::string_view nearest = nearest_key(plain_word(typed_key)); !nearest.empty()) {
      throw InputError(
          fmt::format("unknown key {}; did you mean '{}'?", quote(typed_key), nearest));
    }
  }
  if (may_be_title) {
    return read_keyless(text);
  }
  throw InputError(fmt::format("unknown key {}; if this line is a title, start it with 'title:'",
                               quote(typed_key)));
}

Entry EntryReader::read_keyless(std::string_view text) const {
  if (text.size() >= kShortestKey && is_letter(Scanner(text).peek())) {
    if (const std::string_view key = leading_key(text); !key.empty()) {
      throw InputError(fmt::format(
          "'{}' needs a colon after it{}", key,
          place_ == Place::above_keys ? "; if this line is a title, start it with 'title:'" : ""));
    }
  }
  switch (place_) {
    case Place::above_keys:
      return {Key::headline, text};
    case Place::in_picture:
      return {Key::picture_row, text};
    case Place::below_picture:
      throw InputError(
          "this row follows a '#' comment; inside a picture, start comments with '//'");
    default:
      throw InputError(fmt::format(
          "{} has no key; write 'key: value' on every line, or start a comment with '//'",
          quote(text)));
  }
}

}  // namespace snake
