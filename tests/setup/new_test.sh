#!/bin/sh
# ./run new --from, in a project without tests/.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

enter_copy_of_scripts
mkdir -p variants mine/parts mine/core shared/core
cp -R "$project/variants/starter" "$project/variants/mistakes" variants

attempt 0 new one --from variants/mistakes/ghost.cpp
cmp variants/students/one/snake.cpp variants/mistakes/ghost.cpp
attempt 2 new three --from variants/mistakes/none.cpp
has "$err" 'cannot read the file variants/mistakes/none.cpp'

# Headers come along, however deep and even in a circle. Other files do not.
printf '#include "%s"\r\n' core/variant.hpp 'my node.h' ../far.h >list.utf8
echo '// é 蛇' >>list.utf8
echo '  #  include "parts/a.hpp"' >'mine/my node.h'
printf '#include "%s"\n' b.hpp '../my node.h' >mine/parts/a.hpp
echo '// b' | iconv -f UTF-8 -t UTF-16 >mine/parts/b.hpp
touch far.h mine/unused.h mine/core/variant.hpp shared/core/variant.hpp
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-8; do
  rm -rf variants/students
  iconv -f UTF-8 -t "$encoding" list.utf8 >mine/list.cpp
  attempt 0 new list --from mine/list.cpp
  cmp list.utf8 variants/students/list/snake.cpp
  has variants/students/list/parts/b.hpp '^// b$'
  has "$err" 'far.h is outside'
  [ "$(find variants/students -type f | wc -l)" -eq 4 ]
done

for name in trace debug handout site course mistakes; do
  attempt 2 new "$name"
  has "$err" 'is taken'
done
