#include "site/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "replay/combination.hpp"
#include "site/html.hpp"
#include "site/public_files.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

bool is_structure(std::string_view word) {
  return is_one_of(word, {"array", "singly", "doubly", "ring"});
}

bool is_public_file(const std::string& word, std::string_view extension, const fs::path& root) {
  return word.ends_with(extension) && is_public(root, word) && fs::is_regular_file(root / word);
}

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> words_of_command(std::string_view line) {
  constexpr std::string_view kRun = "./run ";
  if (!line.starts_with(kRun)) {
    return {};
  }
  line.remove_prefix(kRun.size());
  return words_in(line.substr(0, line.find(" #")));
}

std::optional<std::string> play_fragment(const std::vector<std::string>& words,
                                         const fs::path& root) {
  if (words.empty() || !(is_structure(words[0]) || words[0] == "race")) {
    return std::nullopt;
  }
  std::string shown = words[0];
  std::string fragment;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string value = i + 1 < words.size() ? words[i + 1] : "";
    if (is_one_of(word, {"--level", "--rules", "--size", "--seed", "--tick"}) && !value.empty()) {
      fragment += fmt::format("&{}={}", word.substr(2), escape_address(words[++i]));
    } else if (word == "--with" && shown == "race" && find_combination(value) != nullptr) {
      const Combination& choice = *find_combination(words[++i]);
      shown = choice.is_one_of_the_four() ? "race" : choice.name;
    } else if (is_one_of(word, {"--autopilot", "--paused", "--wrap"})) {
      fragment += "&" + word.substr(2);
    } else if (is_public_file(word, ".snake", root)) {
      fragment +=
          fmt::format("&name={}&game={}", escape_address(fs::path(word).filename().string()),
                      escape_address(read_text(root / word)));
    } else if (word != "--xray") {  // the site always shows the memory
      return std::nullopt;
    }
  }
  return "show=" + shown + fragment;
}

std::optional<std::vector<std::string>> race_words(const std::string& game, const fs::path& root) {
  if (!is_public_file(game, ".snake", root)) {
    return std::nullopt;
  }
  return std::vector<std::string>{"race", game};
}

std::optional<std::vector<std::string>> trace_words(const std::vector<std::string>& words,
                                                    const fs::path& root) {
  if (words.empty() || words[0] != "trace") {
    return std::nullopt;
  }
  std::vector<std::string> kept{words[0]};
  bool names_a_game = false;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (is_one_of(word, {"--html", "--json"})) {
      ++i;
      continue;
    }
    const bool is_game = is_public_file(word, ".snake", root);
    const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
    if (!is_game && !is_number && !word.starts_with("--") && !is_structure(word) &&
        !is_public_file(word, ".cpp", root)) {
      return std::nullopt;
    }
    // The constructor, which is move 0, needs no game of its own.
    names_a_game = names_a_game || is_game || (word == "0" && words[i - 1] == "--move");
    kept.push_back(word);
  }
  return names_a_game ? std::optional(kept) : std::nullopt;
}

}  // namespace snake::site
