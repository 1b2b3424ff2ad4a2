#include "app/safe_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <random>
#include <thread>

#include "gamefile/text.hpp"

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace snake {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
std::FILE* open_file(const fs::path& path, const char* mode) {
  return _wfopen(path.c_str(), fs::path(mode).c_str());
}
bool reach_the_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool lock_or_do_without(std::FILE* file) {
  return _locking(_fileno(file), _LK_NBLCK, 1) == 0 || errno != EACCES;
}

// Windows does not replace a file while another game, or a virus scanner, is reading it.
constexpr std::chrono::milliseconds kRenameWait{1000};
#else
std::FILE* open_file(const fs::path& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}
bool reach_the_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
bool lock_or_do_without(std::FILE* file) {  // some network disks have no locks
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

constexpr std::chrono::milliseconds kRenameWait{0};
#endif

constexpr std::chrono::milliseconds kLockWait{5000};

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

void write_and_close(std::FILE* file, std::string_view text, const fs::path& name) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a failed write, like a full disk
#endif
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                       std::fflush(file) == 0 && reach_the_disk(file);
  const int reason = errno;
  if (std::fclose(file) != 0 || !written) {
    throw WriteError(name, std::strerror(written ? errno : reason));
  }
}

// A device or a pipe is written directly, because renaming would replace it.
bool is_special(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// A link stays a link: the file that it points to is what gets replaced.
fs::path behind_links(fs::path path) {
  std::error_code error;
  for (int links = 0; links < 40 && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

// A new file in the target's folder, removed again unless it is renamed first.
struct Draft {
  explicit Draft(const fs::path& target)
      : path(target.parent_path() / fmt::format(".snake-{:08x}.tmp", std::random_device()())) {}
  ~Draft() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  fs::path path;
};

}  // namespace

std::string shown(const fs::path& path) {
  const std::u8string name = path.u8string();
  return printable(std::string(name.begin(), name.end()));
}

WriteError::WriteError(const fs::path& path, std::string_view reason)
    : std::runtime_error(fmt::format("cannot write {}: {}", shown(path), reason)) {}

void check_writable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) {
    throw WriteError(path, "it is a folder");
  }
  if (error && status.type() != fs::file_type::not_found) {
    throw WriteError(path, error.message());
  }
  if (fs::is_regular_file(status)) {
    std::fclose(open_or_throw(path, "ab", path));  // a read-only file is not to be replaced
  }
  if (!is_special(path)) {
    const Draft draft(behind_links(path));
    std::fclose(open_or_throw(draft.path, "wb", path));
  }
}

void replace_file(const fs::path& path, std::string_view text) {
  if (is_special(path)) {
    write_and_close(open_or_throw(path, "wb", path), text, path);
    return;
  }
  const fs::path target = behind_links(path);
  const Draft draft(target);
  write_and_close(open_or_throw(draft.path, "wb", path), text, path);
  std::error_code error;
  if (const fs::file_status old = fs::status(target, error); fs::is_regular_file(old)) {
    fs::permissions(draft.path, old.permissions(), error);
  }
  const auto rename = [&] {
    fs::rename(draft.path, target, error);
    return !error;
  };
  if (!keep_trying(kRenameWait, rename)) {
    throw WriteError(path, error.message());
  }
}

FileLock::FileLock(const fs::path& path) : file_(open_or_throw(path, "ab", path)) {
  if (!keep_trying(kLockWait, [&] { return lock_or_do_without(file_); })) {
    std::fclose(file_);
    throw WriteError(path, "another game keeps it locked");
  }
}

FileLock::~FileLock() { std::fclose(file_); }

}  // namespace snake
