# shellcheck shell=sh
# The part of ./run that knows of students' variants. Students.cmake makes their targets.
: "${root:?the checkout}"

# Ranges such as a-z depend on the locale.
is_good_name() {
  letters=abcdefghijklmnopqrstuvwxyz
  case $1 in
    '' | [!$letters]* | *[!${letters}0123456789_-]*) return 1 ;;
  esac
  [ "${#1}" -le 24 ]
}

# A command, a program, or a structure of the project or its report.
is_reserved() {
  case $1 in
    race | bench | report | build | test | package | help | new | check | trace | debug) ;;
    handout | grade | gradescope | site | course | programs | students | ring-x5) ;;
    *) [ -e "$root/variants/$1" ] || [ -e "$root/bench/baselines/$1.cpp" ] ;;
  esac
}

is_students_variant() {
  is_good_name "$1" && ! is_reserved "$1" && [ -f "$root/variants/students/$1/snake.cpp" ]
}

is_own_variant() { [ "$1" = starter ] || is_students_variant "$1"; }

# play_own_variant NAME [ARGUMENT...]
play_own_variant() {
  notice_variant "$1"
  program=snake-$1
  shift
  build play "$program"
  exec "$root/build/bin/$program" "$@"
}

# Prints the encoding of a UTF-16 file, and fails for any other file.
utf16_encoding() {
  case $(od -An -tx1 -N2 <"$1" | tr -d ' \n') in
    fffe | feff) echo UTF-16 ;;
    ??00) echo UTF-16LE ;;
    00??) echo UTF-16BE ;;
    *) return 1 ;;
  esac
}

# notice_variant NAME
# CMake converts UTF-16 while it configures, and cannot tell that a file was just saved that way.
notice_variant() {
  configure play
  if [ ! -d "$root/build/students/$1" ]; then
    for file in "$root/variants/students/$1"/*.[chit]*; do
      if [ -f "$file" ] && utf16_encoding "$file" >/dev/null; then
        touch "$root/build/CMakeCache.txt"
      fi
    done
  fi
  update_targets
}

# copy_as_utf8 FILE COPY
copy_as_utf8() {
  if encoding=$(utf16_encoding "$1"); then
    iconv -f "$encoding" -t UTF-8 <"$1" >"$2"
  else
    cat <"$1" >"$2"
  fi
}

# copy_headers FROM_FOLDER TO_FOLDER FILE
# FILE is in TO_FOLDER already. Copies what it includes with quotes, and what that includes.
copy_headers() {
  LC_ALL=C sed -n 's/^[^/"]*#[[:space:]]*include[[:space:]]*"\([^"]*\)".*/\1/p' "$2/$3" |
    while IFS= read -r header; do
      path=$(dirname -- "$3")/$header
      [ -f "$1/$path" ] || path=./$header
      [ -f "$1/$path" ] || continue
      if leaves_its_folder "$path"; then
        printf 'run: %s is outside the folder of the file, so it was not copied\n' "$header" >&2
      elif [ ! -e "$2/$path" ] && [ ! -f "$root/shared/$header" ]; then
        mkdir -p "$(dirname -- "$2/$path")" && copy_as_utf8 "$1/$path" "$2/$path" &&
          copy_headers "$1" "$2" "$path" || exit 1
      fi
    done
}

leaves_its_folder() {
  printf '%s\n' "$1" | tr / '\n' | {
    depth=0
    while IFS= read -r part; do
      case $part in
        ..) depth=$((depth - 1)) ;;
        . | '') ;;
        *) depth=$((depth + 1)) ;;
      esac
      [ "$depth" -ge 0 ] || exit 0
    done
    exit 1
  }
}

# new_variant NAME [--from FILE]
new_variant() {
  synopsis='./run new NAME [--from FILE]'
  case $#:${1:-}:${2:-} in
    1:-h: | 1:--help:)
      echo "Usage: $synopsis"
      echo 'Copies the starter, or FILE and its own headers, to variants/students/NAME/.'
      return 0
      ;;
    1:*) original=$root/variants/starter/snake.cpp ;;
    3:*:--from) original=$3 ;;
    *) fail 2 "usage: $synopsis" ;;
  esac
  is_good_name "$1" ||
    fail 2 'a name is a small letter and then up to 23 of a-z, 0-9, - and _, such as my-ring'
  ! is_reserved "$1" || fail 2 "the name '$1' is taken by the project; choose another"
  if [ ! -f "$original" ] || [ ! -r "$original" ]; then
    fail 2 "cannot read the file ${3:-$original}"
  fi

  folder=variants/students/$1
  [ ! -e "$root/$folder" ] || fail 2 "the name '$1' is taken: $folder exists, and is left as it is"
  { mkdir -p "$root/variants/students" && mkdir "$root/$folder"; } 2>/dev/null ||
    fail 1 "cannot make $folder"
  if ! copy_as_utf8 "$original" "$root/$folder/snake.cpp" ||
    ! copy_headers "$(dirname -- "$original")" "$root/$folder" snake.cpp; then
    rm -rf "${root:?}/$folder"
    fail 1 "cannot copy $original to $folder/"
  fi
  printf 'Made %s/snake.cpp. Edit it, and then:\n' "$folder"
  printf '  ./run %s\n' "check $1" "$1" "race --with $1" "report --with $1"
}

# pick_program race|bench|report [FLAG...]
# Sets $program to the usual one, or to the copy that has the variant named by --with.
# Any other name is for the usual program to know or to refuse.
pick_program() {
  program=snake-$1
  kind=$1
  previous=
  for flag in "$@"; do
    case $previous:$flag in
      --with:* | *:--with=*)
        guest=${flag#--with=}
        if is_own_variant "$guest"; then
          # shellcheck disable=SC2034 # ./run reads it
          program=snake-$guest.$kind
          notice_variant "$guest"
        fi
        ;;
    esac
    previous=$flag
  done
}
