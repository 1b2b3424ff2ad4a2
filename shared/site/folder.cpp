#include "site/folder.hpp"

#include <fmt/format.h>

#include <set>

#include "support/error.hpp"
#include "support/outputs.hpp"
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

void write_site_folder(const fs::path& folder, const Files& files,
                       const std::vector<NamedFile>& inputs) {
  check_site_folder(folder);
  std::set<fs::path> old = files_of_last_run(folder);
  const FileKind ours{"a file of the site", [&](const fs::path& file) {
                        return old.contains(file.lexically_relative(folder));
                      }};
  Files placed;
  std::string list;
  for (const auto& [file, text] : files) {
    refuse_overwriting({{"--out", folder / file, ours}}, inputs);
    old.erase(file);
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
