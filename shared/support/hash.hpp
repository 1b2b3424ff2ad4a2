#pragma once

#include <cstdint>
#include <string_view>

namespace snake {

// The FNV-1a hash. Unlike std::hash it is the same in every build, so it may be stored.
constexpr std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char byte : text) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
  }
  return hash;
}

}  // namespace snake
