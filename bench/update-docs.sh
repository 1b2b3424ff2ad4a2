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

# The look-up tables stay out, since results.csv has them. So do the paragraphs on method, which the
# page gives at more length.
awk '
  /^## Method/ { method = 1; print "### Structures and gaps\n" }
  /^<details>/ { folded = 1 }
  NR > 1 && !folded && (!method || /^[*|]|^$/) { print }
  /^<\/details>/ { folded = 0 }
' "$report/report.md" |
  sed -e 's/^## /### /' -e 's|^\(!\[.*\](\)|\1benchmarks/|' | cat -s >"$scratch/figures"
replace_between figures "$root/docs/benchmarks.md" <"$scratch/figures"

charts=$root/docs/benchmarks
mkdir -p "$charts"
rm -f "$charts"/*.svg
cp "$report/results.csv" "$charts"
sed -n 's/^!\[.*\](\(.*\))$/\1/p' "$report/report.md" | while read -r chart; do
  cp "$report/$chart" "$charts"
done

# The machine, and the first three answers.
awk '
  sub(/^- \*\*Machine:\*\* /, "") { machine = $0 }
  sub(/^- \*\*Compiler:\*\* /, "") { print "Measured on " machine ", with " $0 ":\n" }
  sub(/^## /, "") { question = $0 }
  /^\*\*/ && ++answers <= 3 { gsub(/\*\*/, ""); print "- **" question "** " $0 }
' "$report/report.md" >"$scratch/headline"
replace_between headline "$root/README.md" <"$scratch/headline"
