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

# A command, a program, or a structure that the project or its report has already.
is_reserved() {
  case $1 in
    race | bench | report | build | test | package | help | new | check | grade | gradescope) ;;
    programs | students | ring-x5) ;;
    *) [ -e "$root/variants/$1" ] || [ -e "$root/bench/baselines/$1.cpp" ] ;;
  esac
}

is_own_variant() {
  [ "$1" = starter ] && return 0
  is_good_name "$1" && ! is_reserved "$1" && [ -f "$root/variants/students/$1/snake.cpp" ]
}

# new_variant NAME [--from FILE]
new_variant() {
  synopsis='./run new NAME [--from FILE]'
  case $#:${1:-}:${2:-} in
    1:-h: | 1:--help:)
      echo "Usage: $synopsis"
      echo 'Copies the starter, or FILE, to variants/students/NAME/snake.cpp.'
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
    fail 2 "cannot read the file $original"
  fi

  folder=variants/students/$1
  [ ! -e "$root/$folder" ] || fail 2 "the name '$1' is taken: $folder exists, and is left as it is"
  { mkdir -p "$root/variants/students" && mkdir "$root/$folder"; } 2>/dev/null ||
    fail 1 "cannot make $folder"
  if ! { cat <"$original" >"$root/$folder/snake.cpp"; } 2>/dev/null; then
    rm -rf "${root:?}/$folder"
    fail 1 "cannot write $folder/snake.cpp"
  fi
  printf 'Made %s/snake.cpp. Edit it, and then:\n' "$folder"
  printf '  ./run %s\n' "check $1" "$1" "race --with $1" "report --with $1"
}

# Make refuses a target that it has not heard of before it lets CMake look for new folders.
notice_new_variants() { build play snake_core; }

# pick_program race|report [FLAG...]
# Sets $program to the usual one, or to the copy that has the variant named by --with.
pick_program() {
  program=snake-$1
  kind=$1
  previous=
  for flag in "$@"; do
    case $previous:$flag in
      --with:* | *:--with=*)
        guest=${flag#--with=}
        is_own_variant "$guest" ||
          fail 2 "--with needs a variant made by ./run new, and '$guest' is not one"
        # shellcheck disable=SC2034 # ./run reads it
        program=snake-$guest.$kind
        notice_new_variants
        ;;
    esac
    previous=$flag
  done
}
