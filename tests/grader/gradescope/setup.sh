#!/usr/bin/env bash
# Gradescope runs this once, as root, to make its image: it installs packages and builds the checker.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
[ -d "$here/project" ] || here=/autograder/source

sh "$here/project/run" check --help >/dev/null
