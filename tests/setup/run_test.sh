#!/bin/sh
# What ./run does on a machine that lacks the libraries. The package manager and CMake are
# stand-ins that note how they were called, so nothing is installed or built.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a checkout" "$scratch/tools"
cp -R "$1/run" "$1/.cmake" "$scratch/a checkout"
cd "$scratch/a checkout"
PATH=$scratch/tools:$PATH
export CALLS="$scratch/calls" USER_ID=0

stand_in() {
  cat >"$scratch/tools/$1"
  chmod +x "$scratch/tools/$1"
}
stand_in id <<'END'
echo "$USER_ID"
END
stand_in dpkg-query <<'END'
[ "$3" = libcli11-dev ] && echo 'install ok installed'
END
for tool in apt-get sudo; do
  echo "echo \"$tool \$*\" >>\"\$CALLS\"" | stand_in $tool
done
stand_in cmake <<'END'
echo "cmake $*" >>"$CALLS"
[ "$1" != "${CMAKE_FAILS:-}" ] || { echo 'the cause' && exit 1; }
mkdir -p build/CMakeFiles build/bin
touch build/CMakeCache.txt
printf '#!/bin/sh\necho "played $*"\n' >build/bin/snake-ring
chmod +x build/bin/snake-ring
END

# attempt STATUS ARGUMENT...
attempt() {
  expected=$1
  shift
  : >"$CALLS"
  status=0
  ./run "$@" >out 2>err </dev/null || status=$?
  [ "$status" -eq "$expected" ] || { echo "./run $*: status $status" && cat err && exit 1; }
}
has() { grep -q -e "$2" "$1" || { echo "no '$2' in:" && cat "$1" && exit 1; }; }
lacks() { ! grep -e "$2" "$1" || exit 1; }

# Root gets the games' missing packages alone, and only the game is built.
attempt 0 ring --seed 1
has "$CALLS" '^apt-get install .* libfmt-dev nlohmann-json3-dev$'
has "$CALLS" '^cmake --preset play$'
has "$CALLS" '--target snake-ring$'
[ "$(cat out)" = 'played --seed 1' ]

attempt 0 ring
lacks "$CALLS" 'apt-get\|--preset'

attempt 0 build
has "$CALLS" 'libgtest-dev libgmock-dev libbenchmark-dev libarchive-dev$'
has "$CALLS" '^cmake --preset default$'

export CMAKE_FAILS=--build
attempt 1 ring
has err 'the cause'
lacks out played

# Anyone else, who cannot be asked here, is told the command if fetching fails too.
rm -r build
export USER_ID=1000 CMAKE_FAILS=--preset
attempt 1 ring
lacks "$CALLS" 'apt-get\|sudo'
has err 'run: sudo apt-get update && sudo apt-get install .*libfmt-dev nlohmann-json3-dev$'

attempt 2 chess
has err './run help'
attempt 0 help
lacks "$CALLS" .
