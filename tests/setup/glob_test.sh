#!/bin/sh
# A checkout whose path has signs that mean something to CMake.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

folder="$scratch/Snake [2026] (Bob's) *"
mkdir -p "$folder/web/more" "$scratch/Snake 2 (Bob's) copy/web" "$scratch/C# lab"
touch "$folder/web/a b.js" "$folder/web/more/c.js" "$scratch/Snake 2 (Bob's) copy/web/other.js"
cat >"$folder/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.21)
project(small NONE)
include("${SETTINGS}")
snake_glob(flat web *.js)
snake_glob(deep "${PROJECT_SOURCE_DIR}" RECURSE web/*.js)
message(STATUS "found ${flat} and ${deep}")
END
cmake -S "$folder" -B "$scratch/build" -DSETTINGS="$project/.cmake/Settings.cmake" >"$out"
has "$out" 'found a b.js and web/a b.js;web/more/c.js$'

cmake -S "$project" -B "$scratch/C# lab" >"$out" 2>&1 && exit 1
has "$out" 'path has a #'
