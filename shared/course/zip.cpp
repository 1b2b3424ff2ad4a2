#include "course/zip.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>

#include "checker/submission.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace snake::grader {
namespace {

struct ArchiveLimits {
  std::int64_t files;
  std::int64_t mebibytes;         // of all files, unpacked
  std::int64_t source_mebibytes;  // of those that are kept
};

// docs/grading.md states these.
constexpr ArchiveLimits kDownloadLimits{200'000, 16'384, 1024};
constexpr ArchiveLimits kStudentLimits{50'000, 1024, 64};
constexpr std::size_t kLargestInnerArchive = 256 * kMebibyte;
constexpr int kDeepestNesting = 4;

using Reader = std::unique_ptr<archive, int (*)(archive*)>;

// libarchive gives names in the program's character set.
void use_utf8_names() {
  for (const char* locale : {"C.UTF-8", "en_US.UTF-8", "UTF-8"}) {
    if (std::setlocale(LC_CTYPE, locale) != nullptr) {
      return;
    }
  }
}

// An old zip does not say how its names are encoded. The two usual encodings, that of DOS and
// Latin-1, keep their letters at different bytes, so both can be read.
std::string name_in_utf8(std::string_view raw) {
  constexpr std::u32string_view kDosLetters = U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";
  std::string name;
  while (!raw.empty()) {
    auto [code, bytes] = unicode::first_code_point(raw);
    code = bytes == 1 ? static_cast<unsigned char>(raw.front()) : code;
    if (bytes == 1 && code >= 0x80 && code - 0x80 < kDosLetters.size()) {
      code = kDosLetters[code - 0x80];
    }
    unicode::append_utf8(name, code == '\\' ? U'/' : code);
    raw.remove_prefix(bytes);
  }
  return printable(name.starts_with("./") ? name.substr(2) : name);
}

bool is_in_clutter(const std::string& path) {
  const fs::path parts = path;
  return std::any_of(parts.begin(), parts.end(), [](const fs::path& part) {
    return part != ".." && part != "." && is_clutter(part.string());
  });
}

std::string error_of(archive* handle) {
  const char* const text = archive_error_string(handle);
  return text == nullptr ? "it is cut off" : printable(replace_all(text, "\n", ""));
}

Reader new_reader() {
  use_utf8_names();
  Reader reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(reader.get());
  archive_read_support_format_7zip(reader.get());
  archive_read_support_format_rar(reader.get());
  archive_read_support_format_rar5(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_filter_bzip2(reader.get());
  archive_read_support_filter_xz(reader.get());
  return reader;
}

Reader checked(Reader reader, int status) {
  if (status < ARCHIVE_WARN) {
    throw InputError(fmt::format("it is damaged, or is no archive ({})", error_of(reader.get())));
  }
  return reader;
}

Reader open_archive(const fs::path& path) {
  Reader reader = new_reader();
  const int status = archive_read_open_filename(reader.get(), path.c_str(), 65536);
  return checked(std::move(reader), status);
}

Reader open_archive_in(const std::string& bytes) {
  Reader reader = new_reader();
  const int status = archive_read_open_memory(reader.get(), bytes.data(), bytes.size());
  return checked(std::move(reader), status);
}

// Counts what an archive holds, with all that is nested in it. Each function throws InputError.
class Budget {
 public:
  explicit Budget(const ArchiveLimits& limits) : limits_(limits) {}

  // The next entry, or null at the end.
  archive_entry* next(archive* reader) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status == ARCHIVE_EOF) {
      return nullptr;
    }
    if (status < ARCHIVE_WARN) {
      throw InputError(fmt::format("it is damaged ({})", error_of(reader)));
    }
    if (++files_ > limits_.files) {
      throw InputError(fmt::format("it holds more than {} files", limits_.files));
    }
    add(bytes_, archive_entry_size(entry), limits_.mebibytes, "when unpacked");
    return entry;
  }

  void keep(std::size_t bytes) {
    add(kept_, static_cast<std::int64_t>(bytes), limits_.source_mebibytes, "of source files");
  }

 private:
  static void add(double& total, std::int64_t bytes, std::int64_t mebibytes, const char* what) {
    total += std::max(static_cast<double>(bytes), 0.0) / kMebibyte;
    if (total > static_cast<double>(mebibytes)) {
      throw InputError(fmt::format("it holds more than {} MiB {}", mebibytes, what));
    }
  }

  ArchiveLimits limits_;
  std::int64_t files_ = 0;
  double bytes_ = 0;
  double kept_ = 0;
};

// Nothing if it is longer than `most`, whatever its header claims.
std::optional<std::string> read_bytes(archive* reader, archive_entry* entry, std::size_t most) {
  if (archive_entry_size(entry) > static_cast<std::int64_t>(most)) {
    return {};
  }
  std::string bytes;
  std::array<char, 65536> block{};
  while (bytes.size() <= most) {
    const la_ssize_t count = archive_read_data(reader, block.data(), block.size());
    if (count < 0) {
      throw InputError(fmt::format("it is damaged or has a password ({})", error_of(reader)));
    }
    if (count == 0) {
      return bytes;
    }
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return {};
}

std::vector<ZipEntry> read_entries(archive* reader, const std::string& prefix, int depth,
                                   Budget& budget);

std::vector<ZipEntry> read_entry(archive* reader, archive_entry* entry, const std::string& path,
                                 int depth, Budget& budget) {
  if (archive_entry_filetype(entry) != AE_IFREG) {
    return {
        {archive_entry_filetype(entry) == AE_IFDIR && !path.ends_with('/') ? path + "/" : path}};
  }
  if (!is_archive_name(path)) {
    return {
        {path, may_be_source(path) ? read_bytes(reader, entry, kLargestSource).value_or("") : ""}};
  }
  if (depth == kDeepestNesting) {
    throw InputError(fmt::format("archives are nested more than {} deep", kDeepestNesting));
  }
  const std::optional<std::string> bytes = read_bytes(reader, entry, kLargestInnerArchive);
  if (!bytes) {
    throw InputError(fmt::format("it is larger than {} MiB", kLargestInnerArchive / kMebibyte));
  }
  Budget own(kStudentLimits);
  auto entries =
      read_entries(open_archive_in(*bytes).get(), path + "/", depth + 1, depth == 0 ? own : budget);
  entries.push_back({path + "/"});
  return entries;
}

// Depth 0 is the download, in which a fault concerns one student alone.
std::vector<ZipEntry> read_entries(archive* reader, const std::string& prefix, int depth,
                                   Budget& budget) {
  std::vector<ZipEntry> entries;
  while (archive_entry* const entry = budget.next(reader)) {
    const char* const raw = archive_entry_pathname(entry);
    const std::string name = raw == nullptr ? "(a name that cannot be read)" : name_in_utf8(raw);
    if (name.empty() || is_in_clutter(name)) {
      continue;
    }
    std::vector<ZipEntry> found;
    try {
      found = read_entry(reader, entry, prefix + name, depth, budget);
    } catch (const InputError& error) {
      if (depth > 0) {
        throw;
      }
      found = {{.path = name, .problem = error.what()}};
    }
    for (ZipEntry& one : found) {
      budget.keep(one.bytes.size());
      entries.push_back(std::move(one));
    }
  }
  return entries;
}

}  // namespace

std::string make_zip(const std::vector<ZipEntry>& entries) {
  use_utf8_names();
  std::string bytes;
  const auto append = [](archive*, void* text, const void* data, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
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

std::vector<ZipEntry> read_download_archive(const fs::path& path) {
  try {
    // The list of entries alone shows most excesses, before anything is unpacked.
    const Reader lister = open_archive(path);
    for (Budget listed(kDownloadLimits); listed.next(lister.get()) != nullptr;) {
    }
    Budget budget(kDownloadLimits);
    return read_entries(open_archive(path).get(), "", 0, budget);
  } catch (const InputError& error) {
    throw InputError(shown(path), 0, error.what());
  }
}

std::vector<ZipEntry> read_student_archive(const fs::path& path, const std::string& name) {
  try {
    Budget budget(kStudentLimits);
    std::vector<ZipEntry> entries = read_entries(open_archive(path).get(), name + "/", 1, budget);
    entries.push_back({name + "/"});
    return entries;
  } catch (const InputError& error) {
    return {{.path = name, .problem = error.what()}};
  }
}

}  // namespace snake::grader
