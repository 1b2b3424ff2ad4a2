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
    handout | grade | gradescope | site | course | programs | students | recipe | ring-x5) ;;
    *) [ -e "$root/variants/$1" ] || [ -e "$root/bench/baselines/$1.cpp" ] ;;
  esac
}

is_students_variant() {
  is_good_name "$1" && ! is_reserved "$1" && [ -f "$root/variants/students/$1/snake.cpp" ]
}

is_own_variant() { [ "$1" = starter ] || is_students_variant "$1"; }

# play_own_variant NAME [ARGUMENT...]
play_own_variant() {
  notice_variants
  program=snake-$1
  shift
  build play "$program"
  exec "$root/build/bin/$program" "$@"
}

# Lets the build find a variant that is new since it was set up.
notice_variants() {
  configure play
  update_targets
}

# new_variant NAME [--from FILE]
new_variant() {
  synopsis='./run new NAME [--from FILE]'
  case $#:${1:-}:${2:-} in
    1:-h: | 1:--help:)
      echo "Usage: $synopsis"
      echo 'Copies the starter, or FILE and the files that it includes, to variants/students/NAME/.'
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
  [ $# -eq 1 ] || build play snake-recipe
  { mkdir -p "$root/variants/students" && mkdir "$root/$folder"; } 2>/dev/null ||
    fail 1 "cannot make $folder"
  if [ $# -eq 1 ]; then
    cat <"$original" >"$root/$folder/snake.cpp"
  else
    "$root/build/recipe/snake-recipe" --copy "$original" "$root/$folder"
  fi || {
    rm -rf "${root:?}/$folder"
    fail 1 "cannot copy $original to $folder/"
  }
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
          notice_variants
        fi
        ;;
    esac
    previous=$flag
  done
}
