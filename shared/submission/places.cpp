#include "submission/places.hpp"

#include <array>
#include <cstdlib>

#include "support/text.hpp"
#include "toolchain.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace snake::grader {
namespace {

fs::path installed_root() {
  return own_program().parent_path().parent_path() / "share" / "snake-suite";
}

}  // namespace

bool is_installed() {
  static const bool kIsInstalled = fs::is_directory(installed_root() / "harness");
  return kIsInstalled;
}

fs::path project_root() { return is_installed() ? installed_root() : to_path(toolchain::kRoot); }

fs::path build_folder() {
  if (!is_installed()) {
    return to_path(toolchain::kBuild);
  }
  const char* const cache = std::getenv("XDG_CACHE_HOME");
  const char* const home = std::getenv("HOME");
  return (cache != nullptr ? cache : fs::path(home != nullptr ? home : ".") / ".cache") /
         "snake-suite";
}

fs::path library_folder() { return (is_installed() ? project_root() : build_folder()) / "harness"; }

fs::path own_program() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
#else
  const std::string path = "/proc/self/exe";
#endif
  std::error_code ignored;
  return fs::canonical(path.data(), ignored);
}

std::string path_for_user(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string from_here = whole.lexically_relative(fs::current_path()).string();
  return from_here.empty() || from_here.starts_with("..") ? whole.string() : from_here;
}

std::string run_command() {
  const std::string path = path_for_user(project_root() / "run");
  return shell_word(has(path, "/") ? path : "./" + path);
}

}  // namespace snake::grader
