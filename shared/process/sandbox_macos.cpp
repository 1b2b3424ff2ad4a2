// sandbox-exec confines the program that it starts, by a profile.
#include <fmt/format.h>

#include "process/cell.hpp"

namespace snake {

constexpr const char* kSandboxExec = "/usr/bin/sandbox-exec";

void Cell::prepare() {
  if (user_ || !fs::exists(kSandboxExec)) {
    throw MachineFault("this build has no libseccomp: on Linux, install it and run `cmake build`");
  }
}

// Paths go in as parameters, so no character of theirs has a meaning in the profile.
std::vector<std::string> Cell::wrap(std::vector<std::string> words) const {
  std::string profile = R"((version 1) (deny default)
      (allow process-exec sysctl-read file-read-metadata)
      (deny sysctl-read (sysctl-name-prefix "kern.proc"))
      (allow signal process-info* (target same-sandbox))
      (allow file-read* (literal "/"))
      (allow file-read* file-write-data (literal "/dev/null")))";
  if (rules_.starts_programs) {  // /usr/bin/c++ finds the compiler through xcrun, which has a cache
    profile += R"((allow process-fork)
        (allow mach-lookup (global-name "com.apple.bsd.dirhelper")
                           (global-name "com.apple.system.opendirectoryd.libinfo"))
        (allow file-read* file-write* (regex #"^/private/var/folders/.*/xcrun_db[^/]*$")))";
  }
  std::vector<std::string> wrapper{kSandboxExec};
  const auto beneath = [&](const fs::path& path) {
    const std::string name = fmt::format("P{}", wrapper.size());
    wrapper.insert(wrapper.end(), {"-D", name + "=" + path.string()});
    return fmt::format(R"((subpath (param "{}")))", name);
  };
  for (const fs::path& path : rules_.readable) {
    profile += fmt::format("(allow file-read* file-map-executable {})", beneath(path));
  }
  for (const fs::path& path : rules_.writable) {
    profile += fmt::format(
        "(allow file-read* file-map-executable {0})"
        "(allow file-write* (require-all {0} (vnode-type REGULAR-FILE)))",
        beneath(path));
  }
  wrapper.insert(wrapper.end(), {"-p", profile});
  words.insert(words.begin(), wrapper.begin(), wrapper.end());
  return words;
}

const char* Cell::enter() { return nullptr; }

}  // namespace snake
