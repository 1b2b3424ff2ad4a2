#include "gamefile/keys.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "gamefile/text.hpp"

namespace snake {
namespace {

constexpr std::array<std::string_view, 20> kKeyNames{
    "format", "title",  "rules",         "size",           "board",        "snake",       "heading",
    "wrap",   "growth", "growth-starts", "pending-growth", "foods",        "win-length",  "seed",
    "food",   "moves",  "expect-status", "expect-length",  "expect-score", "expect-snake"};

constexpr std::size_t kShortestKey = 4;

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> kSynonyms{
    {{"name", "title"},
     {"width", "size"},
     {"height", "size"},
     {"map", "board"},
     {"grid", "board"},
     {"maze", "board"},
     {"walls", "board"},
     {"picture", "board"},
     {"layout", "board"},
     {"direction", "heading"},
     {"grow", "growth"},
     {"apples", "foods"},
     {"goal", "win-length"},
     {"win", "win-length"},
     {"body", "snake"}}};

constexpr std::array<std::string_view, 14> kValueWords{"yes",   "no",   "on",   "off",     "true",
                                                       "false", "up",   "down", "left",    "right",
                                                       "now",   "next", "none", "standard"};

std::optional<Key> exact_key(std::string_view word) {
  for (std::size_t i = 0; i < kKeyNames.size(); ++i) {
    if (word.starts_with(kKeyNames[i].front()) && word == kKeyNames[i]) {
      return static_cast<Key>(i);
    }
  }
  return std::nullopt;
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

// What stands before a line's value: a number, or one of the words that keys take.
std::string_view before_value(std::string_view line) {
  if (const std::size_t digit = line.find_first_of("0123456789"); digit != line.npos) {
    return line.substr(0, digit);
  }
  const std::size_t space = line.find_last_of(" \t");
  const std::string last = plain_word(line.substr(space + 1));
  const bool is_value =
      last.starts_with("classic-") ||
      std::find(kValueWords.begin(), kValueWords.end(), last) != kValueWords.end();
  return is_value && space != line.npos ? line.substr(0, space) : "";
}

}  // namespace

std::string_view name_of(Key key) { return kKeyNames.at(static_cast<std::size_t>(key)); }

std::optional<Key> find_key(std::string_view typed) {
  const std::optional<Key> key = exact_key(typed);
  return key || typed.size() < kShortestKey ? key : exact_key(plain_word(typed));
}

std::string_view leading_key(std::string_view line) {
  if (line.size() < kShortestKey || !is_letter(Scanner(line).peek())) {
    return "";
  }
  const std::string word = plain_word(line);
  std::string_view longest;
  for (const std::string_view name : kKeyNames) {
    if (word[0] == name[0] && word.starts_with(name) && !is_letter(word[name.size()]) &&
        name.size() > longest.size()) {
      longest = name;
    }
  }
  return longest;
}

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

std::string_view key_for_synonym(std::string_view word) {
  for (const auto& [synonym, key] : kSynonyms) {
    if (word == synonym) {
      return key;
    }
  }
  return "";
}

std::string_view probable_key(std::string_view line) {
  const SplitLine parts = split_line(line);
  std::string word = plain_word(parts.value ? parts.key : before_value(line));
  word.erase(word.find_last_not_of("-;,.(") + 1);
  if (const std::string_view key = key_for_synonym(word); !key.empty()) {
    return key == "board" && !parts.value ? "" : key;  // "Maze 2" is a title
  }
  const std::string_view key = nearest_key(word);
  const bool letters_swapped =
      std::is_permutation(word.begin(), word.end(), key.begin(), key.end());
  return letters_swapped || edit_distance(word, key) <= (word.size() < 6 ? 1U : 2U) ? key : "";
}

SplitLine split_line(std::string_view line) {
  Scanner scanner(line);
  while (!scanner.done() && scanner.peek() != ':' && scanner.peek() != '=') {
    scanner.next();
  }
  if (scanner.done()) {
    return {line, std::nullopt};
  }
  const std::string_view key = trim(line.substr(0, line.size() - scanner.rest().size()));
  scanner.next();
  return {key, trim(scanner.rest())};
}

}  // namespace snake
