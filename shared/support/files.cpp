#include "support/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <list>
#include <memory>
#include <random>
#include <thread>

#include "support/error.hpp"
#include "support/text.hpp"

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace snake {
namespace {

#ifdef _WIN32
std::FILE* open_file(const fs::path& path, const char* mode) {
  return _wfopen(path.c_str(), fs::path(mode).c_str());
}
bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool try_to_lock(std::FILE* file) {
  return _locking(_fileno(file), _LK_NBLCK, 1) == 0 || errno != EACCES;
}
bool is_open_as(const fs::path& /*path*/, std::FILE* /*file*/) { return false; }

// Windows does not replace a file while another game, or a virus scanner, is reading it.
constexpr std::chrono::milliseconds kRenameWait{1000};
#else
std::FILE* open_file(const fs::path& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}
bool flush_to_disk(std::FILE* file) {
  return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
bool try_to_lock(std::FILE* file) {  // some network disks have no locks
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}
bool is_open_as(const fs::path& path, std::FILE* file) {
  struct stat named = {};
  struct stat opened = {};
  return stat(path.c_str(), &named) == 0 && fstat(fileno(file), &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

constexpr std::chrono::milliseconds kRenameWait{0};
#endif

constexpr std::chrono::milliseconds kLockWait{5000};
constexpr int kMostLinks = 40;

template <typename Attempt>
bool keep_trying(std::chrono::milliseconds patience, Attempt attempt) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!attempt()) {
    if (std::chrono::steady_clock::now() >= deadline) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

// `name` is the file as the user knows it.
std::FILE* open_or_throw(const fs::path& path, const char* mode, const fs::path& name) {
  std::FILE* file = open_file(path, mode);
  if (file == nullptr) {
    throw WriteError(name, std::strerror(errno));
  }
  return file;
}

bool write_all(std::FILE* file, std::string_view text) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a failed write, like a full disk
#endif
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

void write_and_close(std::FILE* file, std::string_view text, const fs::path& name) {
  const bool written = write_all(file, text) && flush_to_disk(file);
  const int reason = errno;
  if (std::fclose(file) != 0 || !written) {
    throw WriteError(name, std::strerror(written ? errno : reason));
  }
}

// Standard output or error, if the path leads to where one of them goes.
std::FILE* standard_stream(const fs::path& path) {
  if (path == "-" || is_open_as(path, stdout)) {
    return stdout;
  }
  return is_open_as(path, stderr) ? stderr : nullptr;
}

// Whether the path, or a link on its way, is such as /dev/fd/3.
bool names_a_descriptor(fs::path path) {
  std::error_code error;
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::path folder = fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (folder == "/dev/fd" || (folder.filename() == "fd" && shown(folder).starts_with("/proc/"))) {
      return true;
    }
    if (!fs::is_symlink(path, error)) {
      break;
    }
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return false;
}

void write_stream(const fs::path& path, std::string_view text) {
  std::FILE* const standard = standard_stream(path);
  if (standard == nullptr) {
    write_and_close(open_or_throw(path, "ab", path), text, path);
  } else if (!write_all(standard, text)) {
    throw WriteError(path, std::strerror(errno));
  }
}

// A new file beside the one that it will replace. It is removed again unless it is published.
class Draft {
 public:
  Draft(const fs::path& name, std::string_view text)
      : name_(name),
        target_(behind_links(name)),
        path_(target_.parent_path() / fmt::format(".snake-{:08x}.tmp", std::random_device()())) {
    try {
      if (std::error_code ignored; fs::is_directory(target_, ignored)) {
        throw WriteError(name, "it is a folder");
      }
      write_and_close(open_or_throw(path_, "wb", name), text, name);
    } catch (const WriteError&) {
      discard();
      throw;
    }
  }
  ~Draft() { discard(); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void publish() const {
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); fs::is_regular_file(old)) {
      fs::permissions(path_, old.permissions(), error);
    }
    const auto rename = [&] {
      fs::rename(path_, target_, error);
      return !error;
    };
    if (!keep_trying(kRenameWait, rename)) {
      throw WriteError(name_, error.message());
    }
  }

 private:
  void discard() const {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  fs::path name_;  // as the user knows it
  fs::path target_;
  fs::path path_;
};

}  // namespace

fs::path to_path(std::string_view name) {
#ifdef _WIN32
  return std::u8string(name.begin(), name.end());
#else
  return name;
#endif
}

std::string shown(const fs::path& path) {
  const std::u8string name = path.u8string();
  return printable(std::string(name.begin(), name.end()));
}

fs::path behind_links(fs::path path) {
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

fs::path unused_name(const fs::path& path, std::string_view suffix) {
  fs::path name = fs::path(path) += suffix;
  for (int number = 2; fs::exists(fs::symlink_status(name)); ++number) {
    name = fs::path(path) += fmt::format("{}-{}", suffix, number);
  }
  return name;
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes > most_bytes) {
      throw InputError(
          shown(path), 1,
          fmt::format("the file is too large: the limit is {} MiB", most_bytes / kMebibyte));
    }
  };
  const auto cannot_read = [&] {
    const std::string cause = fmt::format("cannot read the file: {}", std::strerror(errno));
    return InputError(shown(path), 0, cause);
  };

  std::string bytes;
  std::error_code error;
  if (const std::uintmax_t size = fs::file_size(path, error); !error) {
    check_size(size);
    bytes.reserve(static_cast<std::size_t>(size));
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(open_file(path, "rb"), std::fclose);
  if (!file) {
    throw cannot_read();
  }
  std::array<char, 65536> block{};
  for (std::size_t count = block.size(); count == block.size();) {
    count = std::fread(block.data(), 1, block.size(), file.get());
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    throw cannot_read();
  }
  return bytes;
}

std::string read_file_or_empty(const fs::path& path, std::size_t most_bytes) {
  try {
    return read_file(path, most_bytes);
  } catch (const InputError&) {
    return "";
  }
}

std::string read_text(const fs::path& path, std::size_t most_bytes) {
  std::string bytes = read_file(path, most_bytes);
  try {
    return decode_text(std::move(bytes));
  } catch (const InputError& error) {
    throw InputError(shown(path), error.line(), error.what());
  }
}

WriteError::WriteError(const fs::path& path, std::string_view reason)
    : std::runtime_error(fmt::format("cannot write {}: {}", shown(path), reason)) {}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return standard_stream(path) != nullptr || fs::is_other(path, ignored) ||
         names_a_descriptor(path);
}

bool is_standard_output(const fs::path& path) { return standard_stream(path) == stdout; }

void check_writable(const fs::path& path) {
  if (is_stream(path)) {
    return;  // opening a pipe would wait for its reader, and closing it would end that reader
  }
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error && status.type() != fs::file_type::not_found) {
    throw WriteError(path, error.message());
  }
  if (fs::is_regular_file(status)) {
    std::fclose(open_or_throw(path, "ab", path));  // a read-only file is not to be replaced
  }
  const Draft trial(path, "");
}

void replace_file(const fs::path& path, std::string_view text) {
  if (is_stream(path)) {
    write_stream(path, text);
  } else {
    Draft(path, text).publish();
  }
}

void replace_files(const std::map<fs::path, std::string>& files) {
  std::list<Draft> drafts;
  for (const auto& [path, text] : files) {
    if (is_stream(path)) {
      write_stream(path, text);
    } else {
      drafts.emplace_back(path, text);
    }
  }
  for (const Draft& draft : drafts) {
    draft.publish();
  }
}

void make_folder_for(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error) {
    throw WriteError(path, error.message());
  }
}

FileLock::FileLock(const fs::path& path) : file_(open_or_throw(path, "ab", path)) {
  if (!keep_trying(kLockWait, [&] { return try_to_lock(file_); })) {
    std::fclose(file_);
    throw WriteError(path, "another program keeps it locked");
  }
}

FileLock::~FileLock() { std::fclose(file_); }

}  // namespace snake
