#include "app/keeper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/safe_file.hpp"
#include "app/scores.hpp"
#include "console/process.hpp"
#include "gamefile/path.hpp"

namespace snake {
namespace {

// A last try, in the temporary folder, at a recording whose own place failed. Says where it went.
std::string rescue(const std::string& text) {
  try {
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       fmt::format("rescued-{:08x}.snake", std::random_device()());
    replace_file(path, text);
    return fmt::format("; the game is saved as {} instead", shown(path));
  } catch (const std::exception&) {
    return "";
  }
}

}  // namespace

Keeper::Keeper(const Options& options) {
  if (options.record) {
    record_ = to_path(*options.record);
    check_writable(*record_);
    std::error_code ignored;
    holds_a_game_ =
        options.file && std::filesystem::equivalent(to_path(*options.file), *record_, ignored);
    needs_a_move_ = !options.headless && std::filesystem::is_regular_file(*record_, ignored) &&
                    std::filesystem::file_size(*record_, ignored) > 0;
  }
}

void Keeper::keep_recording(const Timeline& timeline) {
  // A replay that no one took over is not worth the game that it would replace.
  const bool is_new = timeline.was_steered() && timeline.has_moves();
  if (!record_ || (holds_a_game_ && !is_new)) {
    return;
  }
  if (needs_a_move_ && !timeline.has_moves()) {
    warn(fmt::format("no move was made, so {} is left as it was", shown(*record_)));
    return;
  }
  const GameFile recording = timeline.recording();
  const std::string text = format_game_file(recording);
  if (recording.moves.size() > kMaxMoves || text.size() > kMaxFileBytes) {
    warn("the recording is longer than a game file may be; cut its last lines to replay it");
  }
  try {
    replace_file(*record_, text);
    holds_a_game_ = true;
  } catch (const WriteError& error) {
    failed_ = true;
    warn(error.what() + rescue(text));
  }
}

void Keeper::keep_score(const GameFile& file, std::int64_t score) {
  for (const std::string& warning : offer_score(score_file_path(), score_key(file), score)) {
    warn(warning);
  }
}

void Keeper::keep_unmet(const Timeline& timeline) {
  if (!timeline.unmet().empty()) {
    unmet_ = timeline.unmet();
  }
}

void Keeper::warn(const std::string& message) {
  if (std::find(warnings_.begin(), warnings_.end(), message) == warnings_.end()) {
    warnings_.push_back(message);
  }
}

int Keeper::finish(std::string_view program) const {
  for (const std::string& warning : warnings_) {
    console::print_error(fmt::format("{}: {}", program, warning));
  }
  for (const std::string& line : unmet_) {
    console::print_error(line);
  }
  return failed_ || !unmet_.empty() ? 1 : 0;
}

}  // namespace snake
