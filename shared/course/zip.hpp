// Reads and writes archives, in memory. No entry's name is ever used as a path on the disk.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace snake::grader {

struct ZipEntry {
  std::string path;  // valid UTF-8. A folder's ends in '/'
  std::string bytes{};
  bool is_executable = false;
  std::string problem{};  // why it could not be read
};

std::string make_zip(const std::vector<ZipEntry>& entries);

// Such as work.zip, work.7z or work.tar.gz.
bool is_archive_name(std::string_view path);

// The entries of a class's download, with the bytes of those that may be source code. An archive
// inside it counts as a folder, and one that is damaged or too large gets a `problem`.
// Throws InputError if the download itself is damaged or too large.
std::vector<ZipEntry> read_download_archive(const fs::path& path);

// The same for one student's archive, whose entries are put below `name`. It never throws.
std::vector<ZipEntry> read_student_archive(const fs::path& path, const std::string& name);

}  // namespace snake::grader
