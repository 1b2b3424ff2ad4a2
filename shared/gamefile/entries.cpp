#include "gamefile/entries.hpp"

#include <fmt/format.h>

#include "gamefile/text.hpp"

namespace snake {
namespace {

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
  const bool walled =
      text.ends_with('#') && !text.starts_with("# ");  // a row with a wrong sign in it
  return letters == 2 && !walled;
}

}  // namespace

std::optional<Entry> EntryReader::next() {
  while (!rest_.empty()) {
    const std::string_view text = trim(without_comment(take_line(rest_)));
    ++line_;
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
  const SplitLine parts = split_line(text);
  if (!parts.value) {
    has_rows_ = true;
    return read_keyless(text);
  }
  if (const std::optional<Key> key = find_key(parts.key)) {
    place_ = *key == Key::board ? Place::in_picture : Place::among_keys;
    has_rows_ = !parts.value->empty();
    return {*key, *parts.value};
  }
  // A title may have an equals sign, as in "=== Level 1 ===", but no colon.
  const bool may_be_title = place_ == Place::above_keys && !has(text, ":") && !has(text, "\uff1a");
  if (may_be_title &&
      (line_ > kLinesSearchedForTypos || nearest_key(plain_word(parts.key)).empty())) {
    return read_keyless(text);
  }
  const std::string word = plain_word(parts.key);
  const std::string_view synonym = key_for_synonym(word);
  const std::string_view meant = synonym.empty() ? nearest_key(word) : synonym;
  std::string advice = fmt::format("did you mean '{}'?", meant);
  if (word == "speed" || word == "tick") {
    advice = "the speed comes from 'rules', or from the flag --tick";
  } else if (meant.empty()) {
    advice = "if this line is a title, start it with 'title:', and if it is a comment, with '//'";
  }
  throw InputError(fmt::format("unknown key {}; {}", quote(parts.key), advice));
}

Entry EntryReader::read_keyless(std::string_view text) const {
  if (const std::string_view key = leading_key(text); !key.empty()) {
    throw InputError(fmt::format(
        "'{}' needs a colon after it{}", key,
        place_ == Place::above_keys ? "; if this line is a title, start it with 'title:'" : ""));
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
      if (const std::string_view key = probable_key(text); !key.empty()) {
        throw InputError(fmt::format("{} has no key; did you mean '{}:'?", quote(text), key));
      }
      throw InputError(fmt::format(
          "{} has no key; write 'key: value' on every line, or start a comment with '//'",
          quote(text)));
  }
}

}  // namespace snake
