#!/bin/sh
# isolate.sh LINKER OBJCOPY COMPILE_COMMAND...
#
# Compiles a student's file, and then makes every name in it private to the object file, as if all
# of the code were in an anonymous namespace. Otherwise the linker would mix up a class Node in the
# plain build with the one in the counted build, or a leftover main() with the program's own.
set -eu
linker=$1
objcopy=$2
shift 2
"$@"

while [ "$1" != -o ]; do shift; done
object=$2
isolated=$object.isolated.o
trap 'rm -f "$isolated"' EXIT

isolate() {
  if [ "$objcopy" = none ]; then
    "$linker" -r -exported_symbols_list /dev/null "$object" -o "$isolated" # Apple's linker
  else
    # The linker would drop a group of sections if another file had a group of the same name.
    "$linker" -r --force-group-allocation "$object" -o "$isolated" &&
      "$objcopy" --keep-global-symbol=no_such_symbol "$isolated"
  fi
}

# With a linker that cannot do it, a file that uses an anonymous namespace still works.
if isolate; then
  mv "$isolated" "$object"
fi
