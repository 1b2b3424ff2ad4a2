# shellcheck shell=bash
# The step `macos` of .ci/extra. Nothing that it builds can be run here.
: "${out:?the folder to build in}" "${from_source:?flags for CMake}"

# write_tool FILE COMMAND
write_tool() {
  printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$1"
  chmod +x "$1"
}

# stand_in_for LIBRARY FOLDER
# There is no such library for macOS here, so a list of its functions is linked in its place.
stand_in_for() {
  {
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ arm64-macos ]' \
      "install-name: /usr/lib/lib$1.dylib" 'exports:' '  - targets: [ arm64-macos ]'
    nm -D --defined-only /usr/lib/*/"lib$1.so" |
      awk '{ names = names (NR > 1 ? ", _" : "_") $3 } END { print "    symbols: [ " names " ]" }'
    echo ...
  } >"$2/lib$1.tbd"
}

# build_for_macos FOLDER_WITH_ZIG_AND_LD64
# Zig brings clang, libc++, Apple's system headers and a linker of its own.
build_for_macos() {
  local tools=$out/macos-tools
  mkdir -p "$tools/include"
  write_tool "$tools/c++" "'$1/bin/zig' c++ -target aarch64-macos -fno-sanitize=undefined -g0"
  write_tool "$tools/ar" "'$1/bin/zig' ar"
  write_tool "$tools/ranlib" "'$1/bin/zig' ranlib"
  export ZIG_GLOBAL_CACHE_DIR=$out/zig-cache ZIG_LOCAL_CACHE_DIR=$out/zig-cache

  local library
  for library in archive utf8proc cmark-gfm cmark-gfm-extensions; do
    stand_in_for "$library" "$tools"
  done
  ln -sf /usr/include/{archive,archive_entry,utf8proc}.h /usr/include/cmark-gfm* "$tools/include"
  # The program that lists the widths cannot run here, so this system's copy runs in its place.
  build play snake_widths
  # shellcheck disable=SC2016 # the tool expands it
  printf '#!/bin/sh\nexec "%s" "$2"\n' "$PWD/build/tables/list_widths" >"$tools/emulator"
  chmod +x "$tools/emulator"
  ln -sfn /usr/include/{CLI,nlohmann} "$tools/include"
  local package
  for package in CLI11 nlohmann_json; do
    mkdir -p "$tools/$package"
    printf '%s\n' "add_library($package::$package INTERFACE IMPORTED)" \
      "target_include_directories($package::$package INTERFACE [[$tools/include]])" \
      >"$tools/$package/${package}Config.cmake"
    printf '%s\n' 'set(PACKAGE_VERSION 99)' 'set(PACKAGE_VERSION_COMPATIBLE ON)' \
      >"$tools/$package/${package}ConfigVersion.cmake"
  done

  build_in macos programs -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 \
    -DCMAKE_CXX_COMPILER="$tools/c++" -DCMAKE_AR="$tools/ar" -DCMAKE_RANLIB="$tools/ranlib" \
    -DCMAKE_INSTALL_NAME_TOOL=/bin/true -DCMAKE_PREFIX_PATH="$tools" -DSNAKE_TESTS=OFF \
    -DLibArchive_INCLUDE_DIR="$tools/include" -DLibArchive_LIBRARY="$tools/libarchive.tbd" \
    -DSNAKE_UTF8PROC="$tools/libutf8proc.tbd" -DSNAKE_UTFCPP_HEADERS=/usr/include/utf8cpp \
    -DCMARK_GFM="$tools/libcmark-gfm.tbd" -DCMARK_GFM_EXTENSIONS="$tools/libcmark-gfm-extensions.tbd" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$tools/emulator" \
    -DSNAKE_HAS_SANITIZERS=ON -DHAVE_STD_REGEX=ON -DHAVE_STEADY_CLOCK=ON "${from_source[@]}"
  file "$out"/macos/bin/* | grep -v 'Mach-O 64-bit arm64 executable' && fail 1 'not built for macOS'

  local ld64
  ld64=$(echo "$1"/bin/arm64-apple-darwin*-ld)
  link_a_submission "$tools/c++" "$ld64"
  isolate_a_variant "$tools/c++" "$ld64"
}

# The words of one list in the checker's toolchain.hpp.
toolchain_words() {
  sed -z -e "s/.* $1 = R\"cmake(//" -e 's/)cmake".*/\n/' "$out"/macos/shared/checker/Debug/toolchain.hpp |
    sed '/^$/d'
}

# Apple's linker refuses a name that is defined twice. The sanitizers' own library and libc++ are
# not here, so their names stay undefined, but none of the project's may.
link_a_submission() {
  local words
  mapfile -t words < <(for list in kRunner kCheckingHeap kLibraries; do
    toolchain_words $list
  done | grep -E '\.(o|a)$')
  "$1" -std=c++20 -Ishared -DSNAKE_COUNTED -Xclang -fsanitize=address -c variants/starter/snake.cpp \
    -o "$out/macos/submission.o"
  "$2" -arch arm64 -platform_version macos 13.0 13.0 -undefined dynamic_lookup \
    -L"$(dirname "$2")/../lib/zig/libc/darwin" -lSystem "$out/macos/submission.o" "${words[@]}" \
    -o "$out/macos/runner"
  llvm-nm --undefined-only "$out/macos/runner" >"$out/macos/undefined.txt"
  grep -q __asan_init "$out/macos/undefined.txt"
  ! grep 5snake "$out/macos/undefined.txt" || fail 1 "the checker's link lacks these"
}

isolate_a_variant() {
  sh .cmake/isolate.sh "$2" none "$1" -std=c++20 -Ishared -c variants/starter/snake.cpp \
    -o "$out/macos/isolated.o"
  [ -z "$(llvm-nm --defined-only --extern-only "$out/macos/isolated.o")" ] ||
    fail 1 "a student's names were not made private"
}
