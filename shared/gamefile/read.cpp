#include "gamefile/gamefile.hpp"
#include "support/files.hpp"

namespace snake {

GameFile read_game_file(const std::string& path, const Overrides& overrides) {
  if (std::error_code ignored; fs::is_directory(to_path(path), ignored)) {
    throw InputError(path, 1, "this is a folder, not a game file");
  }
  return parse_game_file(read_file(to_path(path), kMaxFileBytes), path, overrides);
}

}  // namespace snake
