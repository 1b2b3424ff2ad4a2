#include "support/outputs.hpp"

#include <fmt/format.h>

#include "support/error.hpp"

namespace snake {

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error) || fs::exists(b, error)) {
    return fs::equivalent(a, b, error);
  }
  const auto whole = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(behind_links(path), error), error);
  };
  return !whole(a).empty() && whole(a) == whole(b);
}

void refuse_overwriting(const std::vector<NamedFile>& outputs,
                        const std::vector<NamedFile>& inputs) {
  std::vector<NamedFile> taken = inputs;
  for (const NamedFile& output : outputs) {
    // Writing to a terminal or a pipe destroys nothing.
    std::error_code ignored;
    if (output.path.empty() || output.path == "-" || fs::is_other(output.path, ignored)) {
      continue;
    }
    for (const NamedFile& other : taken) {
      if (!other.path.empty() && is_same_file(output.path, other.path)) {
        throw InputError(fmt::format("{} would overwrite {}, {}; choose another name", output.role,
                                     other.role, shown(other.path)));
      }
    }
    if (!is_stream(output.path)) {
      taken.push_back({fmt::format("the output of {}", output.role), output.path});
    }
  }
}

}  // namespace snake
