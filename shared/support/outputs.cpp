#include "support/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "support/error.hpp"
#include "support/text.hpp"

namespace snake {
namespace {

std::string start_of_file(const fs::path& path) {
  std::error_code ignored;
  const std::uintmax_t size = std::min<std::uintmax_t>(fs::file_size(path, ignored), 4 * kMebibyte);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

bool may_replace(const Output& output) {
  std::error_code ignored;
  if (!fs::is_regular_file(output.path, ignored) || fs::is_empty(output.path, ignored)) {
    return true;
  }
  try {
    return output.kind.recognises(output.path);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

FileKind::FileKind(std::string name, std::function<bool(const fs::path&)> recognises)
    : name(std::move(name)), recognises(std::move(recognises)) {}

FileKind files_with(std::string name, std::string start, std::vector<std::string> marks) {
  return {std::move(name),
          [start = std::move(start), marks = std::move(marks)](const fs::path& path) {
            const std::string bytes = start_of_file(path);
            return without_byte_order_mark(bytes).starts_with(start) &&
                   std::all_of(marks.begin(), marks.end(),
                               [&](const std::string& mark) { return has(bytes, mark); });
          }};
}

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

void refuse_overwriting(const std::vector<Output>& outputs, const std::vector<NamedFile>& inputs) {
  std::vector<NamedFile> taken = inputs;
  for (const Output& output : outputs) {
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
    if (is_stream(output.path)) {
      continue;
    }
    if (!may_replace(output)) {
      throw InputError(
          fmt::format("{} would overwrite {}, which is not {}; move it, or choose another name",
                      output.role, shown(output.path), output.kind.name));
    }
    taken.push_back({fmt::format("the output of {}", output.role), output.path});
  }
}

}  // namespace snake
