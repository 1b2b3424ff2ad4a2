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

// Whether any part of a path comes from a tool, as .git and __MACOSX do.
bool is_in_clutter(const std::string& path);

// The zip format's own choice for names that are not UTF-8.
inline constexpr const char* kZipCodePage = "CP437";

// The `problem` of an archive that hides nothing.
inline constexpr const char* kEmptyArchive = "it is empty";

// Throws InputError if libarchive does not know it.
void check_code_page(const std::string& code_page);

// The entries of an archive, with the bytes of those that may be source code. An archive inside it
// counts as a folder. What cannot be read gets a `problem`. Throws InputError if the outer archive
// is damaged or too large.
std::vector<ZipEntry> read_archive(const fs::path& path,
                                   const std::string& code_page = kZipCodePage);

// The same for one student's archive, whose entries are put below `name`. It never throws.
std::vector<ZipEntry> read_student_archive(const fs::path& path, const std::string& name,
                                           const std::string& code_page);

}  // namespace snake::grader
