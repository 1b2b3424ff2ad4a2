#include "site/folder.hpp"

#include <fmt/format.h>

#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::site {
namespace {

// Names the files that the last run wrote, one per line.
constexpr std::string_view kFileList = "site-files.txt";

std::set<fs::path> files_of_last_run(const fs::path& folder) {
  std::set<fs::path> files;
  const std::string list = read_file_or_empty(folder / kFileList);
  for (const std::string_view line : lines_of(list)) {
    const fs::path file = to_path(line).lexically_normal();
    if (!file.empty() && file.is_relative() && *file.begin() != "..") {
      files.insert(file);
    }
  }
  return files;
}

}  // namespace

void check_site_folder(const fs::path& folder) {
  if (!fs::exists(folder)) {
    return;
  }
  if (!fs::is_directory(folder)) {
    throw InputError(shown(folder), 0, "this is a file, but --out needs a folder");
  }
  if (!fs::is_empty(folder) && !fs::exists(folder / kFileList)) {
    throw InputError(shown(folder), 0,
                     "this folder holds other files; give --out a new or empty folder");
  }
}

void write_site_folder(const fs::path& folder, const Files& files) {
  check_site_folder(folder);
  std::set<fs::path> old = files_of_last_run(folder);
  Files placed;
  std::string list;
  for (const auto& [file, text] : files) {
    if (old.erase(file) == 0 && fs::exists(folder / file)) {
      throw InputError(shown(folder / file), 0,
                       "the site needs this name, but did not write this file; move it away");
    }
    placed[folder / file] = text;
    list += file.generic_string() + "\n";
  }
  placed[folder / kFileList] = list;
  for (const auto& entry : placed) {
    make_folder_for(entry.first);
  }
  replace_files(placed);
  for (const fs::path& file : old) {
    fs::remove(folder / file);
  }
}

}  // namespace snake::site
