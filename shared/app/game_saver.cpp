#include "app/game_saver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/scores.hpp"
#include "console/process.hpp"
#include "support/files.hpp"
#include "support/outputs.hpp"

namespace snake {
namespace {

// For a recording that could not be written where it was asked for. Says where it went.
std::string save_in_temporary_folder(const std::string& text) {
  try {
    const fs::path path =
        fs::temp_directory_path() / fmt::format("rescued-{:08x}.snake", std::random_device()());
    replace_file(path, text);
    return fmt::format("; the game is saved as {} instead", shown(path));
  } catch (const std::exception&) {
    return "";
  }
}

}  // namespace

GameSaver::GameSaver(const Options& options) : record_(to_path(options.record.value_or(""))) {
  const NamedFile game{"the game file", to_path(options.file.value_or(""))};
  const Output page{"--html", to_path(options.html.value_or("")),
                    files_with("a race's page", "<!doctype html>", {"<script id=\"data\""})};
  refuse_overwriting({page}, {game});
  refuse_overwriting(
      {page, {"--record", record_, files_with("a recording", "format: ", {"\npending-growth: "})}},
      {{"the score file", score_file_path()}});
  if (record_.empty()) {
    return;
  }
  check_writable(record_);
  is_stream_ = is_stream(record_);
  if (std::error_code ignored; !is_stream_ && fs::is_regular_file(record_, ignored)) {
    is_the_game_file_ = holds_a_game_ = options.file && is_same_file(game.path, record_);
    needs_a_move_ = !options.headless && fs::file_size(record_, ignored) > 0;
  }
}

GameFile GameSaver::game_after_restart(GameFile last) {
  reseed(last);
  return last;
}

std::int64_t GameSaver::best_score(const GameFile& file) {
  return read_best_score(score_file_path(), score_key(file));
}

void GameSaver::save_game(const Timeline& timeline) {
  save_recording(timeline);
  if (!timeline.unmet().empty()) {
    unmet_ = timeline.unmet();
  }
  if (const std::optional<Disagreement>& disagreement = timeline.disagreement()) {
    fail(disagreement->what());
  }
}

void GameSaver::save_recording(const Timeline& timeline) {
  // A replay that no one took over must not replace a saved game.
  const bool is_new = timeline.was_steered() && timeline.has_moves();
  if (record_.empty() || (holds_a_game_ && !is_new)) {
    return;
  }
  if (needs_a_move_ && !timeline.has_moves()) {
    left_alone_ = true;
    return;
  }
  left_alone_ = false;
  const GameFile recording = timeline.recording();
  const std::string text = format_game_file(recording);
  if (recording.moves.size() > kMaxMoves || text.size() > kMaxFileBytes) {
    warn("the recording is longer than a game file may be; cut its last lines to replay it");
  }
  if (is_stream_) {
    unwritten_ = text;
    holds_a_game_ = true;
  } else {
    write_recording(text);
  }
}

void GameSaver::write_recording(const std::string& text) {
  try {
    // A player may go on with a saved game. The file may be a level too, so a copy stays.
    if (is_the_game_file_) {
      const fs::path copy = unused_name(record_, ".old");
      replace_file(copy, read_file_or_empty(record_));
      is_the_game_file_ = false;
      warn(fmt::format("the game file as it was before is kept as {}", shown(copy)));
    }
    replace_file(record_, text);
    holds_a_game_ = true;
  } catch (const WriteError& error) {
    fail(error.what() + save_in_temporary_folder(text));
  }
}

void GameSaver::save_score(const GameFile& file, std::int64_t score) {
  for (const std::string& warning : offer_score(score_file_path(), score_key(file), score)) {
    warn(warning);
  }
}

void GameSaver::warn(const std::string& message) {
  if (std::find(warnings_.begin(), warnings_.end(), message) == warnings_.end()) {
    warnings_.push_back(message);
  }
}

void GameSaver::warn_about_file(const std::vector<std::string>& lines) {
  file_warnings_.insert(file_warnings_.end(), lines.begin(), lines.end());
}

void GameSaver::fail(const std::string& message) {
  failed_ = true;
  warn(message);
}

int GameSaver::finish(std::string_view program) {
  console::begin_saving();
  if (unwritten_) {
    write_recording(*unwritten_);
  }
  if (left_alone_) {
    warn(fmt::format("no move was made, so {} is left as it was", shown(record_)));
  }
  for (const std::string& line : file_warnings_) {
    console::print_error(line);
  }
  for (const std::string& warning : warnings_) {
    console::print_error(fmt::format("{}: {}", program, warning));
  }
  for (const std::string& line : unmet_) {
    console::print_error(line);
  }
  return failed_ || !unmet_.empty() ? 1 : 0;
}

}  // namespace snake
