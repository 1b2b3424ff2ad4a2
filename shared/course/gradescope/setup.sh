#!/usr/bin/env bash
# Gradescope runs this once, as root, to make its image.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
[ -d "$here/project" ] || here=/autograder/source

# Any first use of this command installs its packages and builds its program.
sh "$here/project/run" gradescope --help >/dev/null

# The compiler runs as the student's user. The project holds no answer and no hidden game.
chmod a+x "$here" "$here/.."
chmod -R a+rX "$here/project"
