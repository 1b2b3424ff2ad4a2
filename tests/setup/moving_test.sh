#!/bin/sh
# A checkout that is cloned for Windows, copied, moved, or used twice at once. CMake is the real one,
# but the project is a small one whose "game" prints a file, so that nothing takes long to build.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

enter_copy_of_scripts
stand_in dpkg-query <<'END'
echo 'install ok installed'
END
cp "$project/CMakePresets.json" "$project/.gitattributes" .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(small NONE)
add_custom_target(snake-ring COMMAND sh "${PROJECT_SOURCE_DIR}/compile.sh" "${PROJECT_SOURCE_DIR}"
                  VERBATIM)
include(.cmake/Targets.cmake)
END
cat >compile.sh <<'END'
set -e
mkdir "$1/compiling" # fails if another build is under way
while [ -e "$1/hold" ]; do sleep 0.1; done
mkdir -p "$1/build/bin"
cp "$1/game.sh" "$1/build/bin/new"
chmod +x "$1/build/bin/new"
mv "$1/build/bin/new" "$1/build/bin/snake-ring"
rmdir "$1/compiling"
END
write_game() { printf '#!/bin/sh\n%s\n' "$1" >game.sh; }
write_game 'echo original'

if command -v git >/dev/null; then
  git init --quiet . && git add .
  git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit --quiet -m test
  git clone --quiet --config core.autocrlf=true . ../clone
  (cd ../clone && attempt 0 ring && has "$out" '^original$')
fi

attempt 0 ring
mkdir build/report && echo kept >build/report/results.json

cp -Rp . '../a copy'
cd '../a copy'
write_game 'echo copy'
attempt 0 ring
has "$out" '^copy$'
has "$err" 'moved or copied'
has '../a checkout/build/bin/snake-ring' original

cd .. && mv 'a copy' moved && cd moved
attempt 0 ring
has "$out" '^copy$'
has build/report/results.json kept

# Another way to the same folder is no move.
ln -s moved ../link
cd ../link
attempt 0 ring
lacks "$err" 'moved or copied'

# The second command waits for the first one's build.
rm -r build
touch hold
./run ring >first 2>&1 &
first=$!
wait_until test -d compiling
./run ring >second 2>&1 &
second=$!
wait_until grep -qs Waiting second
rm hold
wait "$first"
wait "$second"
has second '^copy$'

# A game that is being played holds up nobody.
cat >game.sh <<'END'
#!/bin/sh
[ $# -gt 0 ] || exec ./run ring inner
echo "$1"
END
attempt 0 ring
has "$out" '^inner$'
lacks "$err" Waiting
