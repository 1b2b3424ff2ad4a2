#!/bin/sh
# The whole product in a copy without tests/, and the files that students really write in it.
# It builds everything a second time, so .ci/run runs it with a compiler cache, and ctest does not.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

mkdir "$scratch/checkout"
cd "$project"
cp -R run .cmake CMakeLists.txt CMakePresets.json LICENSE ./*.md shared variants bench docs \
  "$scratch/checkout"
cd "$scratch/checkout"
rm -rf variants/students
export CCACHE_BASEDIR="$PWD"
cmake --preset strict >"$out"

attempt 0 build
[ ! -e build/tests ]
attempt 0 ring docs/examples/tail-chase.snake --headless
attempt 0 bench --benchmark_list_tests
has "$out" ring

# No namespace, a header of its own, a leftover main(), and names that the project has too.
mkdir "$scratch/work"
cat >"$scratch/work/node.h" <<'END'
#include "core/variant.hpp"
struct Node { snake::Tracked<snake::Cell> cell; };
int twice(int number) { return 2 * number; }
namespace snake {
struct Autopilot { ~Autopilot() { throw_away(); } void throw_away() { *(volatile int*)0 = 0; } };
std::string program_name(std::string_view) { return "mine"; }
}
END
{
  echo '#include "node.h"'
  sed -e 's/^namespace snake {/using namespace snake;/' -e '/^namespace {/d' \
    -e '/^} *\/\/ namespace/d' variants/starter/snake.cpp
  echo 'int main() { snake::Autopilot never_made; return twice(21); }'
} >"$scratch/work/list.cpp"
attempt 0 new mine --from "$scratch/work/list.cpp"

attempt 0 new ghost --from variants/mistakes/ghost.cpp
cmp variants/students/ghost/snake.cpp variants/mistakes/ghost.cpp

game='--headless --autopilot --size 4x4'
# plays NAME ARGUMENT...
plays() {
  name=$1
  shift
  # shellcheck disable=SC2086 # a list of words
  attempt 0 "$@" $game
  has "$out" "\"variant\":\"$name\",\"status\":\"won\""
}
works_everywhere() {
  plays "$1" "$1"
  plays "$1" race --with "$1"
  attempt 0 report --with "$1" --help
}
works_everywhere mine
attempt 0 report --with mine --quick --out "$scratch/report"
has "$scratch/report/results.json" mine

# An editor saves the same files as UTF-16. A later mistake is reported on the student's own line.
for file in variants/students/mine/*; do
  iconv -f UTF-8 -t UTF-16 "$file" >"$scratch/wide" && cat "$scratch/wide" >"$file"
done
works_everywhere mine
printf '\n\nint broken = ;\n' | iconv -f UTF-8 -t UTF-16 >variants/students/mine/node.h
attempt 1 mine --headless
has "$err" 'variants/students/mine/node.h:3:'

# A folder that was made by hand never takes the place of a command.
mkdir variants/students/trace
cp variants/starter/snake.cpp variants/students/trace
attempt 0 trace --help
has "$out" --beside
attempt 0 grade --help
has "$out" --csv
echo 'A checkout without tests/: passed'
