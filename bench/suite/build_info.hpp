// How this program was built. CMake writes the definitions, from build_info.cpp.in.
#pragma once

namespace snake::bench {

struct BuildInfo {
  const char* version;
  const char* commit;
  const char* compiler;
  const char* flags;
  const char* build_type;
  const char* system;
  const char* array_move;  // "memmove", "loop" or "unknown": see array_move.cmake
  bool optimised;          // and free of sanitizers
};

extern const BuildInfo kBuild;

// Adds the build and the processor to Google Benchmark's context. Its own library_build_type
// describes the library, which on Debian is "debug" whatever this program is.
void describe_build();

}  // namespace snake::bench
