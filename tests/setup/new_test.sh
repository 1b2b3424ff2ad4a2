#!/bin/sh
# ./run new. checkout_test.sh has --from, which needs a build.
set -eu
# shellcheck source=tests/setup/helpers.sh
. "$(dirname "$0")/helpers.sh"

enter_copy_of_scripts
mkdir variants
cp -R "$project/variants/starter" "$project/variants/mistakes" variants

attempt 0 new one
cmp variants/students/one/snake.cpp variants/starter/snake.cpp
echo '// my work' >variants/students/one/snake.cpp
attempt 2 new one
has variants/students/one/snake.cpp 'my work'

attempt 2 new two --from variants/mistakes/none.cpp
has "$err" 'cannot read the file variants/mistakes/none.cpp'

for name in trace debug handout site course mistakes recipe; do
  attempt 2 new "$name"
  has "$err" 'is taken'
done
