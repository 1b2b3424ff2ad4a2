#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/options.hpp"
#include "support/files.hpp"
#include "tui/session.hpp"

namespace snake {

// Saves a game's recording and its score, and holds messages until the terminal is back to normal.
class GameSaver final : public SessionHost {
 public:
  // Throws InputError if an output would destroy a file, and WriteError if it cannot be written.
  explicit GameSaver(const Options& options);

  GameFile game_after_restart(GameFile last) override;
  std::int64_t best_score(const GameFile& file) override;

  // A failure becomes a message.
  void save_score(const GameFile& file, std::int64_t score) override;
  void save_game(const Timeline& timeline) override;

  void warn(const std::string& message);

  // For lines that start with the name of a file, and so not with the program's.
  void warn_about_file(const std::vector<std::string>& lines);
  void fail(const std::string& message);  // a warning that makes the exit status 1

  // Writes a recording that was waiting for a stream, prints the messages, and returns the exit
  // status.
  int finish(std::string_view program);

 private:
  void save_recording(const Timeline& timeline);
  void keep_earlier_game(const std::string& text);
  bool write_recording(const std::string& text);  // whether it worked

  fs::path record_;                          // empty without --record
  std::optional<std::string> unwritten_;     // for a stream, which gets the last game alone
  std::optional<std::string> steered_game_;  // the last one, which the next must not wipe out
  std::vector<std::string> earlier_games_;   // where those before it are
  bool is_stream_ = false;         // asked once, because standard output may be redirected later
  bool is_the_game_file_ = false;  // and has not been copied yet
  bool holds_a_game_ = false;  // the file is the one being played, or was saved before a restart
  bool needs_a_move_ = false;  // it is an older file, which a game that never began must not wipe
  bool left_alone_ = false;    // because no move was made
  bool failed_ = false;
  std::vector<std::string> file_warnings_;
  std::vector<std::string> warnings_;
  std::vector<std::string> unmet_;
};

}  // namespace snake
