// Writing files so that a failure, or another program, destroys nothing. Names are UTF-8.
#pragma once

#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace snake {

class WriteError : public std::runtime_error {
 public:
  WriteError(const std::filesystem::path& path, std::string_view reason);
};

// A path in UTF-8, safe to print.
std::string shown(const std::filesystem::path& path);

// Throws WriteError if replace_file() could not even begin. Changes nothing.
void check_writable(const std::filesystem::path& path);

// The file holds either all of the text or what it held before. Throws WriteError.
void replace_file(const std::filesystem::path& path, std::string_view text);

// Keeps out other programs that lock the same file. Throws WriteError if one will not let go.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  std::FILE* file_;
};

}  // namespace snake
