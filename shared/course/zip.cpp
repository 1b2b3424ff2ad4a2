#include "course/zip.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cstdint>
#include <ctime>
#include <memory>

#include "submission/submission.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace snake::grader {
namespace {

using Handle = std::unique_ptr<archive, int (*)(archive*)>;

// docs/grading.md states the limits.
constexpr std::size_t kLargestInnerArchive = 256 * kMebibyte;
constexpr int kDeepestNesting = 4;

// Past a limit, no more of a student's archive is read.
struct Excess : InputError {
  using InputError::InputError;
};

// Counts what an archive holds, with all that is nested in it.
struct Budget {
  void count(archive_entry* entry) {
    spend(files, 1, "files");
    spend(unpacked, static_cast<double>(archive_entry_size(entry)) / kMebibyte, "MiB unpacked");
  }

  void keep(const std::string& bytes) {
    spend(source, static_cast<double>(bytes.size()) / kMebibyte, "MiB of source files");
  }

  struct Account {
    double most;
    double spent = 0;
  };

  static void spend(Account& account, double amount, const char* unit) {
    account.spent += std::max(amount, 0.0);
    if (account.spent > account.most) {
      throw Excess(fmt::format("it holds more than {:.0f} {}", account.most, unit));
    }
  }

  Account files;
  Account unpacked;
  Account source;
};

constexpr Budget kForDownload{{200'000}, {16'384}, {1024}};
constexpr Budget kForStudent{{50'000}, {1024}, {64}};

// libarchive gives names in the program's character set.
void use_utf8_names() {
  for (const char* locale : {"C.UTF-8", "en_US.UTF-8", "UTF-8"}) {
    if (std::setlocale(LC_CTYPE, locale) != nullptr) {
      return;
    }
  }
}

std::string error_of(archive* handle) {
  const char* const text = archive_error_string(handle);
  return text == nullptr ? "it is cut off" : printable(replace_all(text, "\n", ""));
}

// An archive's file, or else its bytes.
struct Source {
  fs::path path{};
  std::string bytes{};
};

// A zip with no entry is its last record alone, which libarchive takes for no archive.
bool is_empty_zip(const Source& source) {
  constexpr std::size_t kSize = 22;
  const std::string bytes = source.path.empty() ? source.bytes.substr(0, kSize + 1)
                                                : read_file_or_empty(source.path, kSize);
  return bytes.size() == kSize && bytes.starts_with("PK\5\6");
}

Handle new_reader(const std::string& code_page) {
  use_utf8_names();
  Handle reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_format_tar,
                             archive_read_support_format_empty, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(reader.get());
  }
  if (!code_page.empty() && archive_read_set_format_option(reader.get(), nullptr, "hdrcharset",
                                                           code_page.c_str()) != ARCHIVE_OK) {
    throw InputError(
        fmt::format("--code-page: '{}' is not known; try CP850, CP866, CP932 or GBK", code_page));
  }
  return reader;
}

Handle open_archive(const Source& source, const std::string& code_page) {
  Handle reader = new_reader(code_page);
  const int status =
      source.path.empty()
          ? archive_read_open_memory(reader.get(), source.bytes.data(), source.bytes.size())
          : archive_read_open_filename(reader.get(), source.path.c_str(), 65536);
  if (status < ARCHIVE_WARN) {
    throw InputError(fmt::format("it is damaged, or is no archive ({})", error_of(reader.get())));
  }
  return reader;
}

// Null at the end.
archive_entry* next_entry(archive* reader) {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  if (status < ARCHIVE_WARN) {
    throw InputError(fmt::format("it is damaged or has a password ({})", error_of(reader)));
  }
  return status == ARCHIVE_EOF ? nullptr : entry;
}

// Reads the list of entries alone, which shows most excesses before anything is unpacked.
bool has_utf8_names(const Source& source, Budget& budget) {
  const Handle reader = open_archive(source, "");
  bool is_utf8 = true;
  while (archive_entry* const entry = next_entry(reader.get())) {
    budget.count(entry);
    is_utf8 = is_utf8 && archive_entry_pathname_w(entry) != nullptr;
  }
  return is_utf8;
}

// Throws InputError if it is longer than `most`, whatever its header claims.
std::string read_bytes(archive* reader, std::size_t most) {
  std::string bytes;
  std::string block(16384, '\0');
  while (const la_ssize_t count = archive_read_data(reader, block.data(), block.size())) {
    if (count < 0) {
      throw InputError(error_of(reader));
    }
    bytes.append(block, 0, static_cast<std::size_t>(count));
    if (bytes.size() > most) {
      throw InputError(fmt::format("it is larger than {} MiB", most / kMebibyte));
    }
  }
  return bytes;
}

std::string name_of(archive_entry* entry) {
  const char* const raw = archive_entry_pathname(entry);
  std::string name = printable(replace_all(raw == nullptr ? "(no name)" : raw, "\\", "/"));
  if (archive_entry_filetype(entry) == AE_IFDIR && !name.ends_with('/')) {
    name += '/';
  }
  return name.starts_with("./") ? name.substr(2) : name;
}

// Depth 0 is the download, and depth 1 a student's own archive.
class Unpacker {
 public:
  explicit Unpacker(std::string code_page) : code_page_(std::move(code_page)) {}

  std::vector<ZipEntry> entries_of(const Source& source, const std::string& prefix, int depth,
                                   Budget& budget) const {
    const Handle reader = open_archive(source, has_utf8_names(source, budget) ? "" : code_page_);
    std::vector<ZipEntry> entries;
    while (archive_entry* const entry = next_entry(reader.get())) {
      const std::string name = name_of(entry);
      const bool is_wanted = archive_entry_filetype(entry) == AE_IFREG && !is_in_clutter(name);
      for (ZipEntry& one : is_wanted ? unpack(reader.get(), entry, prefix + name, depth, budget)
                                     : std::vector<ZipEntry>{{prefix + name}}) {
        budget.keep(one.bytes);
        entries.push_back(std::move(one));
      }
    }
    return entries;
  }

  std::vector<ZipEntry> as_folder(const Source& source, const std::string& path, int depth,
                                  Budget& budget) const {
    if (depth > kDeepestNesting) {
      throw InputError(fmt::format("archives are nested more than {} deep", kDeepestNesting));
    }
    const std::vector<ZipEntry> entries = is_empty_zip(source)
                                              ? std::vector<ZipEntry>()
                                              : entries_of(source, path + "/", depth, budget);
    return entries.empty() ? std::vector<ZipEntry>{{.path = path, .problem = kEmptyArchive}}
                           : entries;
  }

 private:
  std::vector<ZipEntry> unpack(archive* reader, archive_entry* entry, const std::string& path,
                               int depth, Budget& budget) const {
    try {
      if (is_archive_name(path)) {
        Budget own = kForStudent;
        return as_folder({.bytes = read_bytes(reader, kLargestInnerArchive)}, path, depth + 1,
                         depth == 0 ? own : budget);
      }
      const bool is_source = may_be_source(path) &&
                             archive_entry_size(entry) <= static_cast<la_int64_t>(kLargestSource);
      return {{path, is_source ? read_bytes(reader, kLargestSource) : ""}};
    } catch (const InputError& error) {
      if (depth > 0 && dynamic_cast<const Excess*>(&error) != nullptr) {
        throw;
      }
      return {{.path = path, .problem = error.what()}};
    }
  }

  std::string code_page_;
};

}  // namespace

std::string make_zip(const std::vector<ZipEntry>& entries) {
  use_utf8_names();
  std::string bytes;
  const auto append = [](archive*, void* text, const void* data, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const Handle writer(archive_write_new(), archive_write_free);
  const auto require = [&](std::int64_t status) {
    if (status < ARCHIVE_OK) {
      throw std::runtime_error(fmt::format("cannot make a zip file: {}", error_of(writer.get())));
    }
  };
  require(archive_write_set_format_zip(writer.get()));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
  for (const ZipEntry& one : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), one.path.c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), one.is_executable ? 0755 : 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(one.bytes.size()));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    require(archive_write_header(writer.get(), entry.get()));
    require(archive_write_data(writer.get(), one.bytes.data(), one.bytes.size()));
  }
  require(archive_write_close(writer.get()));
  return bytes;
}

bool is_archive_name(std::string_view path) {
  const std::string name = lower_case(path);
  return has(name, ".tar.") ? is_one_of(fs::path(name).extension().string(), {".gz", ".bz2", ".xz"})
                            : is_one_of(fs::path(name).extension().string(),
                                        {".zip", ".7z", ".rar", ".tar", ".tgz"});
}

bool is_in_clutter(const std::string& path) {
  const fs::path parts = path;
  return std::any_of(parts.begin(), parts.end(), [](const fs::path& part) {
    return part != ".." && part != "." && is_clutter(part.string());
  });
}

void check_code_page(const std::string& code_page) { new_reader(code_page); }

std::vector<ZipEntry> read_archive(const fs::path& path, const std::string& code_page) {
  try {
    Budget budget = kForDownload;
    return Unpacker(code_page).entries_of({path}, "", 0, budget);
  } catch (const InputError& error) {
    throw InputError(shown(path), 0, error.what());
  }
}

std::vector<ZipEntry> read_student_archive(const fs::path& path, const std::string& name,
                                           const std::string& code_page) {
  try {
    Budget budget = kForStudent;
    return Unpacker(code_page).as_folder({path}, name, 1, budget);
  } catch (const InputError& error) {
    return {{.path = name, .problem = error.what()}};
  }
}

}  // namespace snake::grader
