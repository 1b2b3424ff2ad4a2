# shellcheck shell=sh
# The helpers of ./run. They write to standard error, which leaves standard output to the program.
: "${root:?the checkout}"

# fail STATUS MESSAGE
fail() {
  printf 'run: %s\n' "$2" >&2
  exit "$1"
}

have() { command -v "$1" >/dev/null 2>&1; }

cores() { getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2; }

# need_packages DEBIAN_PACKAGE...
# Installs the missing ones on Debian and Ubuntu. What stays missing is added to $missing and is
# not yet an error, because CMake can fetch the libraries.
missing=
need_packages() {
  have dpkg-query && have apt-get || return 0
  wanted=
  for package in "$@"; do
    case $(dpkg-query -W -f='${Status}' "$package" 2>/dev/null) in
      *'ok installed') ;;
      *) wanted="$wanted $package" ;;
    esac
  done
  [ -n "$wanted" ] || return 0

  install="apt-get update -qq; apt-get install -y -qq --no-install-recommends$wanted"
  if [ "$(id -u)" -eq 0 ]; then
    printf 'Installing%s\n' "$wanted" >&2
    DEBIAN_FRONTEND=noninteractive sh -c "$install" >&2 </dev/null && return 0
  elif [ -t 0 ] && have sudo; then
    printf 'Missing packages:%s\nInstall them with sudo? [y/N] ' "$wanted" >&2
    read -r answer || answer=
    case $answer in
      [yY]*) sudo sh -c "$install" >&2 && return 0 ;;
    esac
  fi
  missing="$missing$wanted"
}

# install_command [LIBRARY]: how to get that library, or all that a build needs.
install_command() {
  if [ -n "$missing" ]; then
    echo "sudo apt-get update && sudo apt-get install$missing"
  elif [ $# -gt 0 ]; then
    if have dnf; then
      echo "sudo dnf install $1-devel"
    elif have pacman; then
      echo "sudo pacman -S --needed $1"
    elif [ "$(uname)" = Darwin ]; then
      echo "brew install $1"
    else
      echo "conda install -c conda-forge $1"
    fi
  elif have dnf; then
    echo 'sudo dnf install gcc-c++ make cmake fmt-devel cli11-devel json-devel gmock-devel google-benchmark-devel'
  elif have pacman; then
    echo 'sudo pacman -S --needed gcc make cmake fmt cli11 nlohmann-json gtest benchmark'
  elif [ "$(uname)" = Darwin ]; then
    echo 'brew install cmake fmt cli11 nlohmann-json googletest google-benchmark'
  elif ! have apt-get; then
    echo 'conda install -c conda-forge cxx-compiler make cmake fmt cli11 nlohmann_json gmock benchmark'
  fi
}

# configure play|default
# Does nothing if build/ can build that preset already; "default" includes "play".
configure() {
  stamp=$root/build/CMakeFiles/configured
  if [ -f "$stamp" ]; then
    [ "$1" = play ] && return 0
    grep -qx 'SNAKE_TESTS:BOOL=ON' "$root/build/CMakeCache.txt" &&
      grep -qx 'SNAKE_BENCHMARKS:BOOL=ON' "$root/build/CMakeCache.txt" && return 0
  fi

  packages='libfmt-dev libcli11-dev nlohmann-json3-dev'
  [ "$1" = play ] || packages="$packages libgtest-dev libgmock-dev libbenchmark-dev libarchive-dev"
  have "${CXX:-c++}" || packages="g++ $packages"
  have cmake || packages="cmake $packages"
  have make || packages="make $packages"
  # shellcheck disable=SC2086 # a list of words
  need_packages $packages

  rm -f "$stamp"
  echo 'Configuring build/' >&2
  if ! log=$(cd "$root" && cmake --preset "$1" 2>&1 </dev/null); then
    printf '%s\n' "$log" >&2
    hint=$(install_command)
    fail 1 "CMake could not set up the build.${hint:+ To get what it needs, run: $hint}"
  fi
  : >"$stamp"
}

# Make refuses a target that it has not heard of before it lets CMake look for new folders.
update_targets() { build play snake_configured; }

has_program() { grep -qx -e "$1" "$root/build/CMakeFiles/programs.txt" 2>/dev/null; }

# need_program TARGET DEBIAN_PACKAGE LIBRARY
# For a program that CMake leaves out until its library is installed.
need_program() {
  ! has_program "$1" || return 0
  need_packages "$2"
  configure play
  has_program "$1" || cmake "$root/build" >/dev/null 2>&1 </dev/null || true
  has_program "$1" || fail 1 "this command needs $3. To get it, run: $(install_command "$3")"
}

# build play|default [TARGET...]
# Shows progress only while something is being compiled, and all of the output if that fails.
build() {
  configure "$1"
  shift
  log=$root/build/CMakeFiles/build-$$.log
  {
    cmake --build "$root/build" --config Release --parallel "$(cores)" ${1:+--target} "$@" \
      2>&1 </dev/null || echo 'build failed'
  } | tee "$log" | while IFS= read -r line; do
    case $line in
      \[*\]\ Building*) printf '%s] Compiling %s\n' "${line%%]*}" "${line##*.dir/}" >&2 ;;
    esac
  done
  if [ "$(tail -n 1 "$log")" = 'build failed' ]; then
    grep -v -e '^\[.*\] Buil' -e '^build failed$' "$log" >&2 || true
    rm -f "$log"
    fail 1 'the build failed'
  fi
  rm -f "$log"
}
