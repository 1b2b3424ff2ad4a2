// Best scores, one for each rule set and board. See docs/playing.md for the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "gamefile/gamefile.hpp"

namespace snake {

// In the platform's place for a user's data; empty if the environment names none.
std::filesystem::path score_file_path();

// What a score is kept under, such as "standard 20x20 wrap". Stored keys must never change.
std::string score_key(const GameFile& file);

// 0 if there is none, or the file cannot be read.
std::int64_t read_best_score(const std::filesystem::path& path, const std::string& key);

// Keeps the score if it is the best. Never throws: it returns warnings for the player instead.
std::vector<std::string> offer_score(const std::filesystem::path& path, const std::string& key,
                                     std::int64_t score);

}  // namespace snake
