#!/bin/sh
# What ./run does on a machine that lacks the libraries. The package manager and CMake are
# stand-ins that note how they were called, so nothing is installed or built.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

enter_copy_of_scripts
export USER_ID=0
stand_in id <<'END'
echo "$USER_ID"
END
stand_in dpkg-query <<'END'
[ "$3" = libcli11-dev ] && echo 'install ok installed'
END
stand_in sudo <<'END'
echo "sudo $*" >>"$CALLS"
END
stand_in apt-get <<'END'
echo "apt-get $*" | tee -a installed >>"$CALLS"
END
stand_in cmake <<'END'
echo "cmake $*" >>"$CALLS"
[ "$1" != "${CMAKE_FAILS:-}" ] || { echo 'the cause' && exit 1; }
[ "$1" != --build ] || exit 0
mkdir -p build/CMakeFiles build/bin
echo SNAKE_TESTS:BOOL=OFF >build/CMakeCache.txt
programs='snake-ring snake-check snake-trace'
! grep -qs libarchive-dev installed || programs="$programs snake-course"
printf '%s\n' $programs >build/CMakeFiles/programs.txt
for program in $programs; do
  printf '#!/bin/sh\necho "%s $*"\n' "$program" >"build/bin/$program"
  chmod +x "build/bin/$program"
done
END

# Root gets the games' missing packages alone, and only the game is built.
attempt 0 ring --seed 1
has "$CALLS" '^apt-get install .* libfmt-dev nlohmann-json3-dev$'
has "$CALLS" '^cmake --preset play$'
has "$CALLS" '--target snake-ring$'
[ "$(cat "$out")" = 'snake-ring --seed 1' ]

attempt 0 ring
lacks "$CALLS" 'apt-get\|--preset'

attempt 0 check mine
has "$out" '^snake-check mine$'
lacks "$CALLS" libarchive
attempt 0 debug mine
has "$out" '^snake-trace debug mine$'

# libarchive comes with the first command that needs it, and CMake then looks for it again.
export USER_ID=1000
attempt 1 grade class.zip
has "$err" 'needs libarchive.*apt-get install.* libarchive-dev$'
export USER_ID=0
attempt 0 handout linked-list
has "$CALLS" '^apt-get install .* libarchive-dev$'
has "$out" '^snake-course handout linked-list$'
attempt 0 grade class.zip
lacks "$CALLS" 'apt-get\|^cmake build'

attempt 0 build
has "$CALLS" 'libgtest-dev libgmock-dev libbenchmark-dev'
has "$CALLS" '^cmake --preset default$'

export CMAKE_FAILS=--build
attempt 1 ring
has "$err" 'the cause'
lacks "$out" snake-ring

# Anyone else, who cannot be asked here, is told the command if fetching fails too.
rm -r build
export USER_ID=1000 CMAKE_FAILS=--preset
attempt 1 ring
lacks "$CALLS" 'apt-get\|sudo'
has "$err" 'run: sudo apt-get update && sudo apt-get install .*libfmt-dev nlohmann-json3-dev$'

attempt 2 chess
has "$err" './run help'
attempt 0 help
lacks "$CALLS" .
