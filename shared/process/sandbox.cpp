#include "process/sandbox.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "process/cell.hpp"

namespace snake {
namespace {

fs::path compiler_prefix() { return fs::weakly_canonical(SNAKE_COMPILER).parent_path() / ".."; }

// Never the whole of /usr, /usr/local or /opt, where a checkout with its answers may lie.
std::vector<fs::path> system_paths() {
  std::vector<fs::path> paths;
  for (const fs::path& prefix : {fs::path("/"), {"/usr"}, {"/usr/local"}, compiler_prefix()}) {
    for (const char* folder : {"bin", "include", "lib", "lib64", "libexec"}) {
      paths.push_back(prefix / folder);
    }
  }
  std::istringstream others(SNAKE_SYSTEM_PATHS);
  for (std::string path; std::getline(others, path, ':');) {
    paths.emplace_back(path);
  }
  return paths;
}

// Those that exist, each once, with their links followed.
std::vector<fs::path> resolved(std::vector<fs::path> paths) {
  for (fs::path& path : paths) {
    std::error_code missing;
    path = fs::canonical(path, missing);
  }
  std::erase(paths, fs::path());
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

const std::vector<fs::path>& always_readable() {
  static const std::vector<fs::path> paths = resolved(system_paths());
  return paths;
}

// A confined program makes no folders, so there is no need to look deeper.
std::vector<fs::path> files_directly_in(const std::vector<fs::path>& folders) {
  std::vector<fs::path> files;
  std::error_code gone;
  for (const fs::path& folder : folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone)) {
      if (fs::is_regular_file(entry.symlink_status(gone))) {
        files.push_back(entry.path());
      }
    }
  }
  return files;
}

}  // namespace

std::optional<User> separate_user() {
  static const std::optional<User> user = []() -> std::optional<User> {
    const char* name = std::getenv(kSandboxUserVariable);
    if (name == nullptr) {
      return std::nullopt;
    }
    const passwd* entry = getpwnam(name);
    if (entry == nullptr || entry->pw_uid == 0 || geteuid() != 0) {
      throw MachineFault("SNAKE_SANDBOX_USER is for root, and must name another user");
    }
    return User{entry->pw_uid, entry->pw_gid};
  }();
  return user;
}

Cell::Cell(const Command& command) : rules_(command.confinement.value_or(Confinement{})) {
  rules_.writable.push_back(command.folder);
  rules_.writable = resolved(rules_.writable);
  rules_.readable.push_back(command.folder / command.words.front());
  rules_.readable = resolved(rules_.readable);
  rules_.readable.insert(rules_.readable.end(), always_readable().begin(), always_readable().end());
  prepare();
}

// Each file counts for more than its size, so that there cannot be millions of empty ones.
bool Cell::is_overfull() const {
  constexpr std::uint64_t kPerFile = kMebibyte / 16;
  std::uint64_t total = 0;
  for (const fs::path& file : files_directly_in(rules_.writable)) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(file, gone);
    total += kPerFile + (gone ? 0 : std::min<std::uint64_t>(size, rules_.disk_bytes));
  }
  return total > rules_.disk_bytes;
}

void Cell::make_files_executable() const {
  for (const fs::path& file : files_directly_in(rules_.writable)) {
    std::error_code gone;
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add, gone);
  }
}

std::vector<std::string> Cell::environment() {
  return {fmt::format("PATH={}:/usr/local/bin:/usr/bin:/bin", (compiler_prefix() / "bin").string()),
          "CCACHE_DISABLE=1"};
}

void require_sandbox(const std::vector<fs::path>& secrets) {
  for (const fs::path& secret : resolved(secrets)) {
    for (const fs::path& open : always_readable()) {
      if (std::mismatch(open.begin(), open.end(), secret.begin(), secret.end()).first ==
          open.end()) {
        throw MachineFault(fmt::format("every submission may read {}, so move {} out of it",
                                       shown(open), shown(secret)));
      }
    }
  }
  const ScratchFolder scratch;
  try {
    const Ending ending =
        run_program({.words = {"true"}, .folder = scratch.path(), .confinement = Confinement{}});
    if (!ending.succeeded()) {
      throw MachineFault(
          fmt::format("a trial program {}. {}", how_it_ended(ending), ending.output));
    }
  } catch (const MachineFault& fault) {
    throw MachineFault(fmt::format(
        "the sandbox does not work here: {}. It needs Linux 5.13 or later with Landlock switched "
        "on (in WSL, run `wsl --update`; Docker must be 23 or later), or macOS outside any other "
        "sandbox. With --unconfined, submissions run with all of your rights instead",
        fault.what()));
  }
}

}  // namespace snake
