// What the site makes of a `./run` command in a lesson, for a reader who cannot run it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace snake::site {

std::vector<std::string> words_in(std::string_view text);

// The words after `./run` and before any comment. Empty if the line is not such a command.
std::vector<std::string> words_of_command(std::string_view line);

// For a command that starts a game: what follows '#' in the address that plays the same game.
// Nothing if the site cannot do what the command does. `root` is the checkout.
std::optional<std::string> play_fragment(const std::vector<std::string>& words,
                                         const fs::path& root);

// The words that race a game file. Nothing unless the project holds it.
std::optional<std::vector<std::string>> race_words(const std::string& game, const fs::path& root);

// For `trace`: its words without the outputs. Nothing unless the project holds every input, and the
// command names a game or move 0.
std::optional<std::vector<std::string>> trace_words(const std::vector<std::string>& words,
                                                    const fs::path& root);

}  // namespace snake::site
