// The one rule for every command that writes: an existing file is replaced only if it is that
// command's own kind of output, and never if it is an input or another output.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace snake {

// How a command knows its own output, from this release or an earlier one.
struct FileKind {
  FileKind(std::string name, std::function<bool(const fs::path&)> recognises);

  std::string name;  // for a message: "a recording"

  // It is asked about a regular file that is not empty. To throw InputError is to answer no.
  std::function<bool(const fs::path&)> recognises;
};

// The files that begin with `start`, after any UTF-8 byte-order mark, and have every one of `marks`
// in their first 4 MiB.
FileKind files_with(std::string name, std::string start, std::vector<std::string> marks = {});

// For a folder of outputs, name each file that will be written or removed.
struct Output {
  std::string role;  // for a message: "--json"
  fs::path path;     // empty if the user did not ask for it
  FileKind kind;
};

struct NamedFile {
  std::string role;  // for a message: "the game file"
  fs::path path;     // empty if the user did not give one
};

// Whether two paths lead to one file, through links too. The file need not exist yet.
bool is_same_file(const fs::path& a, const fs::path& b);

// Call it before any work starts. Throws InputError, with the file's name, if an output breaks the
// rule. An empty file, a stream or a folder has nothing to lose here, and passes.
void refuse_overwriting(const std::vector<Output>& outputs, const std::vector<NamedFile>& inputs);

}  // namespace snake
