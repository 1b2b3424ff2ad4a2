#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/options.hpp"
#include "app/timeline.hpp"

namespace snake {

// Keeps what must outlive a game: its recording, its score, and the messages that have to wait
// until the terminal is back to normal.
class Keeper {
 public:
  // Throws WriteError if the recording could not be saved where --record says.
  explicit Keeper(const Options& options);

  // These never throw. A failure becomes a message.
  void keep_recording(const Timeline& timeline);
  void keep_score(const GameFile& file, std::int64_t score);
  void keep_unmet(const Timeline& timeline);

  void warn(const std::string& message);

  // Prints the messages, and returns the exit status.
  int finish(std::string_view program) const;

 private:
  std::optional<std::filesystem::path> record_;
  bool holds_a_game_ = false;  // the file is the one being played, or was saved before a restart
  bool needs_a_move_ = false;  // it is an older file, which a game that never began must not wipe
  bool failed_ = false;
  std::vector<std::string> warnings_;
  std::vector<std::string> unmet_;
};

}  // namespace snake
