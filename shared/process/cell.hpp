// The inside of the sandbox, for this library alone. Linux and macOS each have their own enter().
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "process/run.hpp"

namespace snake {

struct User {
  uid_t id;
  gid_t group;
};

// The user that SNAKE_SANDBOX_USER names, if it is set.
std::optional<User> separate_user();

// The confinement of one run. It is worked out before fork(), after which nothing may allocate.
class Cell {
 public:
  explicit Cell(const Command& command);

  // What to start in place of the command's own words.
  std::vector<std::string> wrap(std::vector<std::string> words) const;

  // Confines the calling process. Returns what failed, with errno set, or else null.
  const char* enter();

  bool is_overfull() const;

  // A confined linker may not change any file's mode, so it cannot do this for its output.
  void make_files_executable() const;

  static std::vector<std::string> environment();

 private:
  void prepare();

  Confinement rules_;  // with every path, resolved
  std::optional<User> user_ = separate_user();
  std::string filter_;  // of system calls, on Linux
};

}  // namespace snake
