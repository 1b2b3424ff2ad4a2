# shellcheck shell=sh
# The helpers of ./run. They write to standard error, which leaves standard output to the program.
: "${root:?the checkout}"

base_packages='libseccomp-dev libutfcpp-dev libutf8proc-dev libfmt-dev libcli11-dev nlohmann-json3-dev'
course_packages='libseccomp-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libarchive-dev'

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

  options='--no-install-recommends -o DPkg::Lock::Timeout=600'
  install="apt-get update -qq; apt-get install -y -qq $options$wanted"
  if [ "$(id -u)" -eq 0 ]; then
    printf 'Installing%s\n' "$wanted" >&2
    DEBIAN_FRONTEND=noninteractive sh -c "$install" >&2 </dev/null 9>&- && return 0
  elif [ -t 0 ] && have sudo; then
    printf 'Missing packages:%s\nInstall them with sudo? [y/N] ' "$wanted" >&2
    read -r answer || answer=
    case $answer in
      [yY]*) sudo sh -c "$install" >&2 9>&- && return 0 ;;
    esac
  fi
  missing="$missing$wanted"
}

# from_conda_forge PACKAGE FOLDER: fails if this system has no program to install it with.
from_conda_forge() {
  for installer in micromamba mamba conda; do
    have $installer || continue
    echo "Installing $1 from conda-forge into $2" >&2
    $installer create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "$1" \
      >&2 </dev/null
    return
  done
  return 1
}

# install_command [LIBRARIES]: how to get those libraries, or all that a build needs.
install_command() {
  if [ -n "$missing" ]; then
    echo "sudo apt-get update && sudo apt-get install$missing"
  elif have dnf; then
    # shellcheck disable=SC2086 # a list of words
    echo "sudo dnf install gcc-c++ make cmake$(printf ' %s-devel' ${1:-fmt cli11 json utf8cpp utf8proc libseccomp gmock google-benchmark})"
  elif have pacman; then
    echo "sudo pacman -S --needed ${1:-gcc make cmake fmt cli11 nlohmann-json utf8cpp libutf8proc libseccomp gtest benchmark}"
  elif [ "$(uname)" = Darwin ]; then
    echo "brew install ${1:-cmake fmt cli11 nlohmann-json utf8cpp utf8proc googletest google-benchmark}"
  elif [ $# -gt 0 ] || ! have apt-get; then
    echo "conda install -c conda-forge ${1:-cxx-compiler make cmake fmt cli11 nlohmann_json utfcpp libutf8proc gmock benchmark}"
  fi
}

# lock_descriptor_9 now|wait. macOS has no flock program, but it has Perl.
lock_descriptor_9() {
  if have flock; then
    if [ "$1" = now ]; then flock -n 9; else flock 9; fi
  elif have perl; then
    perl -MFcntl=:flock -e 'open(my $file, ">&=", 9) or exit 1;
      flock($file, $ARGV[0] eq "now" ? LOCK_EX | LOCK_NB : LOCK_EX) or exit 1' "$1"
  fi
}

# with_lock COMMAND...
# One ./run at a time may change build/. The system drops the lock however this script ends.
locked=
with_lock() {
  if [ -n "$locked" ]; then
    "$@"
    return
  fi
  { mkdir -p "$root/build" && touch "$root/build/run.lock"; } 2>/dev/null ||
    fail 1 "cannot write to $root/build; copy the project to a folder of your own"
  exec 9>>"$root/build/run.lock"
  if ! lock_descriptor_9 now; then
    echo 'Waiting for another ./run to finish building' >&2
    lock_descriptor_9 wait || true # some network disks have no locks
  fi
  locked=yes
  "$@"
  locked=
  exec 9>&-
}

cached() { sed -n "s/^$1:[A-Z]*=//p" "$root/build/CMakeCache.txt" 2>/dev/null | tr -d '\r'; }

real_folder() { (CDPATH='' cd -- "$1" 2>/dev/null && pwd -P); }

# CMake's files hold full paths. After a move they lead nowhere, and in a copy they lead to the
# original's code. Reports, marks and other files of the user in build/ are left alone.
forget_another_folders_build() {
  made_for=$(cached CMAKE_HOME_DIRECTORY)
  [ -n "$made_for" ] || return 0
  if [ "$(real_folder "$made_for")" != "$(real_folder "$root")" ] ||
    [ "$(real_folder "$(cached CMAKE_CACHEFILE_DIR)")" != "$(real_folder "$root/build")" ]; then
    printf 'This project was moved or copied from %s, so it is built again\n' "$made_for" >&2
    find "$root/build/" -name CMakeFiles -prune -exec rm -rf {} +
    rm -f "$root"/build/bin/snake-*
    find "$root/build/" \( -name CMakeCache.txt -o -name '.ninja_*' \) -exec rm -f {} +
  fi
}

# Turns CMake's output into a few lines that show that something is happening.
show_progress() {
  while IFS= read -r line; do
    case $line in
      \[*\]\ Building*/Unity/*)
        target=${line%.dir/*}
        printf '%s] Compiling %s\n' "${line%%]*}" "${target##*/}"
        ;;
      \[*\]\ Building*)
        target=${line%.dir/*}
        file=${line##*/}
        printf '%s] Compiling %s (%s)\n' "${line%%]*}" "${target##*/}" "${file%.o*}"
        ;;
      '-- Fetching '* | '-- [download '*[05]'% complete]') printf '%s\n' "${line#-- }" ;;
    esac
  done >&2
}

# run_cmake ARGUMENT...: shows progress, and the rest of the output only if CMake fails.
run_cmake() {
  log=$root/build/run.log
  { (cd "$root" && cmake "$@") 2>&1 </dev/null || echo 'cmake failed'; } | tee "$log" | show_progress
  [ "$(tail -n 1 "$log")" = 'cmake failed' ] || return 0
  grep -a -v -e '^\[.*\] Buil' -e '^-- \[download' -e '^cmake failed$' "$log" >&2
  return 1
}

# configure play|default
# Does nothing if build/ can build that preset already; "default" includes "play".
configure() { with_lock configure_now "$1"; }

configure_now() {
  forget_another_folders_build
  stamp=$root/build/CMakeFiles/configured
  # The stamp holds the list, so that a build from a release with other libraries is set up again.
  if [ "$(cat "$stamp" 2>/dev/null)" = "$base_packages" ] &&
    [ -f "$root/build/CMakeFiles/programs.txt" ]; then
    case $1:$(cached SNAKE_TESTS):$(cached SNAKE_BENCHMARKS) in
      play:ON:* | play:OFF:* | default:ON:ON) return 0 ;;
    esac
  fi

  packages=$base_packages
  [ "$1" = play ] || packages="$packages libgtest-dev libgmock-dev libbenchmark-dev $course_packages"
  have "${CXX:-c++}" || packages="g++ $packages"
  have cmake || packages="cmake $packages"
  have make || packages="make $packages"
  # shellcheck disable=SC2086 # a list of words
  need_packages $packages

  rm -f "$stamp"
  echo 'Configuring build/' >&2
  if ! run_cmake --preset "$1"; then
    hint=$(install_command)
    fail 1 "CMake could not set up the build.${hint:+ To get what it needs, run: $hint}"
  fi
  echo "$base_packages" >"$stamp"
}

has_program() { grep -qx -e "$1" "$root/build/CMakeFiles/programs.txt" 2>/dev/null; }

# need_program TARGET DEBIAN_PACKAGES LIBRARIES
# For a program that CMake leaves out until its libraries are installed.
need_program() { with_lock need_program_now "$@"; }

need_program_now() {
  forget_another_folders_build
  ! has_program "$1" || return 0
  # shellcheck disable=SC2086 # a list of words
  need_packages $2
  configure play
  has_program "$1" || run_cmake build || true
  has_program "$1" || fail 1 "this command needs $3. To get it, run: $(install_command "$3")"
}

# Make refuses a target that it has not heard of before it lets CMake look for new ones.
targets_are_current=
update_targets() {
  [ -n "$targets_are_current" ] || with_lock build_targets snake_configured
  targets_are_current=yes
}

build_targets() {
  run_cmake --build build --config Release --parallel "$(cores)" ${1:+--target} "$@" ||
    fail 1 'the build failed'
}

# build play|default [TARGET...]
build() { with_lock build_now "$@"; }

build_now() {
  configure "$1"
  shift
  for wanted_target in "$@"; do
    has_program "$wanted_target" || update_targets
  done
  build_targets "$@"
}
