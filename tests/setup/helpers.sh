# shellcheck shell=sh
# What the tests of ./run share. Each test is given the project's folder as its argument.
project=$(cd "${1:?the folder of the project}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
out=$scratch/out
err=$scratch/err
export XDG_DATA_HOME="$scratch" CALLS="$scratch/calls"

# attempt STATUS ARGUMENT...: runs ./run, and keeps its output in $out and $err.
attempt() {
  expected=$1
  shift
  : >"$CALLS"
  status=0
  ./run "$@" >"$out" 2>"$err" </dev/null || status=$?
  [ "$status" -eq "$expected" ] || { echo "./run $*: status $status" && cat "$out" "$err" && exit 1; }
}

has() { grep -q -e "$2" "$1" || { echo "no '$2' in:" && cat "$1" && exit 1; }; }
lacks() { ! grep -e "$2" "$1" || exit 1; }

# wait_until COMMAND...
wait_until() {
  tries=0
  until "$@"; do
    tries=$((tries + 1))
    [ "$tries" -lt 1200 ] || { echo "waited in vain for: $*" && exit 1; }
    sleep 0.1
  done
}

# enter_copy_of_scripts: ./run alone, in a folder with a space in its name.
enter_copy_of_scripts() {
  mkdir "$scratch/a checkout" "$scratch/tools"
  cp -R "$project/run" "$project/.cmake" "$scratch/a checkout"
  cd "$scratch/a checkout" || exit 1
  PATH=$scratch/tools:$PATH
}

# stand_in TOOL: the script on standard input takes the tool's place.
stand_in() {
  cat >"$scratch/tools/$1"
  chmod +x "$scratch/tools/$1"
}
