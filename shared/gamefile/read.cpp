// Gets a game file's bytes from the disk, a pipe or a device, up to the limit.
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "gamefile/gamefile.hpp"
#include "gamefile/path.hpp"
#include "gamefile/text.hpp"

namespace snake {

GameFile read_game_file(const std::string& path, const Overrides& overrides) {
  const auto check_length = [&](std::uintmax_t bytes) {
    if (bytes > kMaxFileBytes) {
      throw InputError(
          path, 1, fmt::format("the file is too large: the limit is {} MiB", kMaxFileBytes >> 20U));
    }
  };
  const auto cannot_read = [&] {
    const char* reason = std::strerror(errno);
    return InputError(fmt::format("{}: cannot read the file: {}", printable(path), reason));
  };

  std::error_code error;
  if (std::filesystem::is_directory(to_path(path), error)) {
    throw InputError(path, 1, "this is a folder, not a game file");
  }
  std::string bytes;
  if (const std::uintmax_t size = std::filesystem::file_size(to_path(path), error); !error) {
    check_length(size);
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::ifstream stream(to_path(path), std::ios::binary);
  if (!stream) {
    throw cannot_read();
  }
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    const auto count = static_cast<std::size_t>(stream.gcount());
    check_length(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (stream.bad()) {
    throw cannot_read();
  }
  return parse_game_file(std::move(bytes), path, overrides);
}

}  // namespace snake
