#!/bin/sh
# Runs one file of browser tests, or exits with 77, which ctest takes as "skipped".
if ! node -e 'require("node:test").after.name' 2>/dev/null; then
  echo 'Skipped: Node.js 18.8 or later is not installed'
  [ -z "${SNAKE_NEED_BROWSERS:-}" ] || exit 1
  exit 77
fi
exec node "$1"
