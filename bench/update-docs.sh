#!/bin/sh
# Copies a report's figures and charts into the docs:  ./run report && bench/update-docs.sh [REPORT]
#
# It replaces what stands between <!-- figures --> and <!-- /figures --> in docs/benchmarks.md, and
# between <!-- headline --> and <!-- /headline --> in README.md.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
report=${1:-$root/build/report}
if [ ! -f "$report/report.md" ]; then
  echo "update-docs.sh: there is no report in $report; make one with ./run report" >&2
  exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# replace_between NAME FILE, with the text on standard input
replace_between() {
  if ! grep -qx "<!-- $1 -->" "$2" || ! grep -qx "<!-- /$1 -->" "$2"; then
    echo "update-docs.sh: $2 lacks the lines <!-- $1 --> and <!-- /$1 -->" >&2
    exit 1
  fi
  { sed "/^<!-- $1 -->\$/q" "$2" && cat && sed -n "\\|^<!-- /$1 -->\$|,\$p" "$2"; } >"$scratch/page"
  cat "$scratch/page" >"$2"
}

# What the report folds away stays out, since results.csv has it. So do the paragraphs on method,
# which the page gives at more length.
awk '
  /^## How was it measured/ { method = 1; print "### The machine and the targets\n" }
  /^<details>/ { ++folded }
  NR > 1 && !folded && (!method || /^[-*|]|^$/) { print }
  /^<\/details>/ { --folded }
' "$report/report.md" |
  sed -e 's/^## /### /' -e 's|^\(!\[.*\](\)|\1benchmarks/|' | cat -s >"$scratch/figures"
replace_between figures "$root/docs/benchmarks.md" <"$scratch/figures"

charts=$root/docs/benchmarks
mkdir -p "$charts"
rm -f "$charts"/*.svg
cp "$report/results.csv" "$charts"
cp "$report/results-compact.json" "$charts/results.json"
sed -n 's|^!\[.*\](benchmarks/\(.*\))$|\1|p' "$scratch/figures" | while read -r chart; do
  cp "$report/$chart" "$charts"
done

# The machine, and the answers about the structures, the parts of a step and food.
awk '
  sub(/^- \*\*Machine:\*\* /, "") { machine = $0 }
  sub(/^- \*\*Compiler:\*\* /, "") { compiler = $0 }
  sub(/^## /, "") { question = $0 }
  /^\*\*/ && ++answers <= 4 && answers != 2 {
    gsub(/\*\*/, "")
    list = list "- **" question "** " $0 "\n"
  }
  END {
    print "In one step the snake checks the cell ahead and moves into it. Measured on"
    printf "%s, with %s:\n\n%s", machine, compiler, list
  }
' "$report/report.md" >"$scratch/headline"
replace_between headline "$root/README.md" <"$scratch/headline"
