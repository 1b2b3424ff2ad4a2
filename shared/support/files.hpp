// Reading files, and writing them so that a failure or another program destroys nothing.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace snake {

namespace fs = std::filesystem;

// File names are UTF-8 throughout, but Windows would read a plain string in its legacy code page.
fs::path to_path(std::string_view name);

// A path in UTF-8, safe to print.
std::string shown(const fs::path& path);

// The file that a path leads to once its links are followed. That file need not exist.
fs::path behind_links(fs::path path);

// `path` with `suffix` added, and then a number if that name is taken.
fs::path unused_name(const fs::path& path, std::string_view suffix);

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

// All of a file, a pipe or a device. Throws InputError if it cannot be read or is too large.
std::string read_file(const fs::path& path, std::size_t most_bytes = 64 * kMebibyte);

// The same, but a file that is missing or refused counts as empty.
std::string read_file_or_empty(const fs::path& path, std::size_t most_bytes = 64 * kMebibyte);

// A file's text, by decode_text(). An InputError names the file.
std::string read_text(const fs::path& path, std::size_t most_bytes = 64 * kMebibyte);

class WriteError : public std::runtime_error {
 public:
  WriteError(const fs::path& path, std::string_view reason);
};

// A pipe, a device, an open descriptor such as /dev/stdout, or "-" for standard output. Text is
// added to a stream and cannot be taken back, so write to it only once.
bool is_stream(const fs::path& path);

// Whether writing to the path is writing to standard output.
bool is_standard_output(const fs::path& path);

// Throws WriteError if replace_file() could not even begin. Changes nothing.
void check_writable(const fs::path& path);

// Afterwards the file holds either all of the text or what it held before. A link stays a link, and
// a stream is written to and not replaced. Throws WriteError.
void replace_file(const fs::path& path, std::string_view text);

// The same for several files. None is replaced until all have been written in full.
void replace_files(const std::map<fs::path, std::string>& files);

// Makes the folder that `path` is in, if it is missing. Throws WriteError.
void make_folder_for(const fs::path& path);

// Keeps out other programs that lock the same file. Throws WriteError if one will not let go.
class FileLock {
 public:
  explicit FileLock(const fs::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  std::FILE* file_;
};

}  // namespace snake
