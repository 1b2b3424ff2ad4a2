// The rule that no output of a command may destroy one of its inputs, or another output.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace snake {

struct NamedFile {
  std::string role;  // for a message: "--json" for an output, or "the game file" for an input
  fs::path path;     // empty if the user did not ask for it
};

// Whether two paths lead to one file, through links too. The file need not exist yet.
bool is_same_file(const fs::path& a, const fs::path& b);

// Call it before any work starts. Throws InputError if an output is an input or another output.
void refuse_overwriting(const std::vector<NamedFile>& outputs,
                        const std::vector<NamedFile>& inputs);

}  // namespace snake
