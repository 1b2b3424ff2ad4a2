#!/bin/sh
# Fetching a library that is missing or too old. A file of this test stands in for the release.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

cd "$scratch"
mkdir release project old
echo 'add_library(toy INTERFACE)' >release/CMakeLists.txt
cmake -E tar czf toy.tar.gz release
hash=$(cmake -E sha256sum toy.tar.gz | cut -d ' ' -f 1)
echo 'add_library(toy INTERFACE IMPORTED)' >old/toy-config.cmake
cat >old/toy-config-version.cmake <<'END'
set(PACKAGE_VERSION 1.6.1)
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
END
cat >project/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(small NONE)
include("$project/.cmake/Fetch.cmake")
snake_require(toy toy OLDEST \${OLDEST} URL "file://$scratch/toy.tar.gz" SHA256 \${HASH})
get_target_property(installed toy IMPORTED)
message(STATUS "installed: \${installed}")
END

# configure FOLDER OLDEST HASH
configure() {
  cmake -S project -B "$1" -DCMAKE_PREFIX_PATH="$scratch/old" -DOLDEST="$2" -DHASH="$3" \
    >"$out" 2>&1 || echo 'it failed' >>"$out"
}

configure new-enough 1.6 "$hash"
has "$out" 'installed: TRUE'
lacks "$out" Fetching

configure too-old 1.7 "$hash"
has "$out" 'Fetching toy'
has "$out" 'installed: FALSE'
lacks "$out" 'it failed'

configure wrong-hash 1.7 "$(echo "$hash" | tr 0-9a-f 1-9a-f0)"
has "$out" 'SHA-256'
has "$out" 'it failed'
[ -z "$(ls wrong-hash/downloads)" ]

# Without a network, the message says where to put the file, and that is enough.
mv toy.tar.gz by-hand.tar.gz
configure offline 1.7 "$hash"
has "$out" 'offline/downloads/toy-toy.tar.gz'
has "$out" 'it failed'
cp by-hand.tar.gz offline/downloads/toy-toy.tar.gz
configure offline 1.7 "$hash"
has "$out" 'installed: FALSE'
lacks "$out" 'it failed'
