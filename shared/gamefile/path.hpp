#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace snake {

// File names are UTF-8 throughout, but Windows would read a plain string in its legacy code page.
inline std::filesystem::path to_path(std::string_view name) {
#ifdef _WIN32
  return std::u8string(name.begin(), name.end());
#else
  return name;
#endif
}

}  // namespace snake
