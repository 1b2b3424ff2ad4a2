// What a confined program may do. docs/sandbox.md says how this is enforced.
#pragma once

#include <cstdint>
#include <vector>

#include "support/files.hpp"

namespace snake {

// A confined program may read the system's programs and libraries, the compiler's files, and what
// is listed here. It may make plain files in the folder where it runs, and nowhere else. It has no
// network, sends no signal to others, and inherits no environment.
struct Confinement {
  std::vector<fs::path> readable{};  // files or whole folders; the program itself is always one
  std::vector<fs::path> writable{};  // more folders; what they hold counts towards `disk_bytes`
  bool starts_programs = false;      // or threads: for a compiler, or clang's symbolizer
  std::uint64_t disk_bytes = 256 * kMebibyte;
};

// Root may set this to the name of a user, as whom confined programs then run.
inline constexpr const char* kSandboxUserVariable = "SNAKE_SANDBOX_USER";

// Throws MachineFault, with the remedy, if this machine cannot confine a program, or if one of the
// `secrets` lies among the system's files, where every confined program could read it.
void require_sandbox(const std::vector<fs::path>& secrets = {});

}  // namespace snake
