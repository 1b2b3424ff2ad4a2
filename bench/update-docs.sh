#!/bin/sh
# Measures this machine and publishes the figures:  bench/update-docs.sh [REPORT [COMPARISON]]
#
# It copies the report into docs/benchmarks/, and replaces what stands between <!-- NAME --> and
# <!-- /NAME --> in README.md and docs/benchmarks.md. Given the folder of a report, and perhaps of a
# comparison of builds, it publishes only those and measures nothing.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
report=${1:-$root/build/report}
builds=${2:-}

fail() {
  echo "update-docs.sh: $1" >&2
  exit 2
}

# build_bench NAME COMPILER FLAG
build_bench() {
  echo "Building snake-bench with $2 $3" >&2
  cmake -S "$root" -B "$root/build/builds/$1" -DSNAKE_TESTS=OFF -DCMAKE_CXX_COMPILER="$2" \
    -DCMAKE_CXX_FLAGS_RELEASE="$3 -DNDEBUG" >/dev/null
  cmake --build "$root/build/builds/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" \
    --target snake-bench >/dev/null
}

# time_games PROGRAM NAME
time_games() {
  "$1" --filter '^game/(array|singly|doubly|doubly-grid|ring)/' --benchmark_repetitions=7 \
    --benchmark_enable_random_interleaving --benchmark_out="$root/build/builds/$2.json" >/dev/null 2>&1
}

if [ $# -eq 0 ]; then
  builds=$root/build/builds/compare
  # Nothing is compiled while anything is timed.
  "$root/run" bench --version >/dev/null
  build_bench O0 g++ -O0
  build_bench clang clang++ -O3
  "$root/run" report --out "$report"
  time_games "$root/build/bin/snake-bench" 'g++ -O3'
  time_games "$root/build/builds/O0/bin/snake-bench" 'g++ -O0'
  time_games "$root/build/builds/clang/bin/snake-bench" 'clang++ -O3'
  (cd "$root/build/builds" && "$root/build/bin/snake-report" --out "$builds" \
    --compare 'g++ -O3.json' 'g++ -O0.json' 'clang++ -O3.json' >/dev/null)
fi
for folder in "$report" "${builds:-$report}"; do
  [ -f "$folder/report.md" ] || fail "there is no report.md in $folder"
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# answer ID: that section's question and answer, as an item of a list.
answer() {
  awk -v anchor="<a name=\"$1\"></a>" '
    $0 == anchor { inside = 1 }
    inside && sub(/^## /, "") { question = $0 }
    inside && gsub(/\*\*/, "") { print "- **" question "** " $0; found = 1; exit }
    END { exit !found }
  ' "$report/report.md" || fail "the report does not answer the question '$1'"
}

# table FOLDER CAPTION: the table whose caption starts like this.
table() {
  awk -v start="*$2" '
    index($0, start) == 1 { inside = 1 }
    inside && rows && !/^\|/ { exit }
    inside { print; rows += /^\|/ }
    END { print ""; exit !rows }
  ' "$1/report.md" || fail "$1/report.md has no table '$2'"
}

fact() {
  sed -n "s/^- \*\*$1:\*\* //p" "$report/report.md"
}

{
  for id in fastest why player; do answer $id; done
  echo
  table "$report" 'Body against check'
  echo "Each entry is an exact count of reads and writes, with the time in brackets. The times are from"
  echo "$(fact Machine), with $(fact Compiler)."
} >"$scratch/headline"
{
  echo "Measured on $(fact Date), on $(fact Machine), with $(fact Compiler) and $(fact Flags)."
  echo
  for id in choices wins food grow memory interface method; do answer $id; done
  echo
  table "$report" 'The project'
} >"$scratch/figures"
if [ -n "$builds" ]; then
  { table "$builds" 'The time of' && table "$builds" 'Ratios of times'; } >"$scratch/builds"
fi

# replace_between NAME FILE
replace_between() {
  if ! grep -qx "<!-- $1 -->" "$2" || ! grep -qx "<!-- /$1 -->" "$2"; then
    fail "$2 lacks the lines <!-- $1 --> and <!-- /$1 -->"
  fi
  { sed "/^<!-- $1 -->\$/q" "$2" && cat "$scratch/$1" && sed -n "\\|^<!-- /$1 -->\$|,\$p" "$2"; } \
    >"$scratch/page"
  cat "$scratch/page" >"$2"
}

replace_between headline "$root/README.md"
replace_between figures "$root/docs/benchmarks.md"
[ -z "$builds" ] || replace_between builds "$root/docs/benchmarks.md"

published=$root/docs/benchmarks
mkdir -p "$published"
rm -f "$published"/*.svg
cp "$report/report.md" "$report/results.csv" "$published"
cp "$report/results-compact.json" "$published/results.json"
sed -n 's|^!\[.*\](\(.*\))$|\1|p' "$report/report.md" | while read -r chart; do
  cp "$report/$chart" "$published"
done
table "$report" 'The project'
echo 'Published in README.md, docs/benchmarks.md and docs/benchmarks/.'
