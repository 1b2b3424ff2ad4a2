#!/usr/bin/env bash
# Gradescope runs this once, as root, to make its image.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
[ -d "$here/project" ] || here=/autograder/source

# Any first use of the checker installs its packages and builds it.
sh "$here/project/run" check --help >/dev/null
