#include "app/game_saver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/scores.hpp"
#include "console/process.hpp"
#include "support/files.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace snake {
namespace {

bool is_line_of_a_recording(std::string_view line) {
  const bool is_row_of_the_board = line.find_first_not_of(".#*") == std::string_view::npos;
  const bool has_a_key = has(line, ":") && !line.starts_with('#') && !line.starts_with("expect-");
  return is_row_of_the_board || line.starts_with("title:") || (has_a_key && !has(line, "//"));
}

// A recording spells out every rule, which a level never does. Once someone has added a comment
// or an expect- line to it, it is their own work.
bool is_recording(const fs::path& path) {
  const std::string text = read_text(path, kMaxFileBytes);
  const std::vector<std::string_view> lines = lines_of(text);
  return text.starts_with("format: ") && has(text, "\ngrowth-starts: ") &&
         has(text, "\nwin-length: ") && has(text, "\npending-growth: ") && has(text, "\nseed: ") &&
         std::all_of(lines.begin(), lines.end(), is_line_of_a_recording);
}

bool is_race_page(const fs::path& path) {
  const std::string page = read_file(path, 1024 * kMebibyte);
  const std::string_view data = after(page, R"(<script id="data" type="application/json">)");
  return data.starts_with('{') && !data.starts_with(R"({"traces":)") && has(data, R"("lanes":)");
}

// game-1.snake for game.snake, or the next number that is free.
fs::path numbered_beside(const fs::path& path) {
  for (int number = 1;; ++number) {
    fs::path name = path.parent_path() / path.stem();
    (name += fmt::format("-{}", number)) += path.extension();
    if (std::error_code ignored; !fs::exists(fs::symlink_status(name, ignored))) {
      return name;
    }
  }
}

fs::path in_temporary_folder() {
  return fs::temp_directory_path() / fmt::format("rescued-{:08x}.snake", std::random_device()());
}

// For a recording that could not be written where it was asked for. Says where it went.
std::string save_in_temporary_folder(const std::string& text) {
  try {
    const fs::path path = in_temporary_folder();
    replace_file(path, text);
    return fmt::format("; the game is saved as {} instead", shown(path));
  } catch (const std::exception&) {
    return "";
  }
}

}  // namespace

GameSaver::GameSaver(const Options& options) : record_(to_path(options.record.value_or(""))) {
  const NamedFile game{"the game file", to_path(options.file.value_or(""))};
  const Output page{"--html", to_path(options.html.value_or("")), {"a race's page", is_race_page}};
  refuse_overwriting({page}, {game});
  // A recording may be the game file too, because a player may go on with a saved game.
  refuse_overwriting({page, {"--record", record_, {"a recording", is_recording}}},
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
  if (steered_game_ && *steered_game_ != text) {
    keep_earlier_game(*steered_game_);
  }
  steered_game_.reset();
  if (is_stream_) {
    unwritten_ = text;
    holds_a_game_ = true;
  } else if (!write_recording(text)) {
    return;
  }
  if (is_new) {
    steered_game_ = text;
  }
}

void GameSaver::keep_earlier_game(const std::string& text) {
  try {
    const fs::path path = is_stream_ ? in_temporary_folder() : numbered_beside(record_);
    replace_file(path, text);
    earlier_games_.push_back(shown(path));
  } catch (const std::runtime_error& error) {
    fail(error.what() + save_in_temporary_folder(text));
  }
}

bool GameSaver::write_recording(const std::string& text) {
  try {
    // The player may have stepped back and gone another way, so the game as it was stays too.
    if (is_the_game_file_) {
      const fs::path copy = unused_name(record_, ".old");
      replace_file(copy, read_file_or_empty(record_));
      is_the_game_file_ = false;
      warn(fmt::format("the game file as it was before is kept as {}", shown(copy)));
    }
    replace_file(record_, text);
    holds_a_game_ = true;
    return true;
  } catch (const WriteError& error) {
    fail(error.what() + save_in_temporary_folder(text));
    return false;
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
  if (!earlier_games_.empty()) {
    warn(fmt::format("your last game is in {}, and the {} before it in {}", shown(record_),
                     earlier_games_.size() == 1 ? "one" : "ones", joined(earlier_games_, ", ")));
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
