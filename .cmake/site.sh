# shellcheck shell=sh
# ./run site: compiles the game to WebAssembly, and then lets snake-site put the site together.
: "${root:?the checkout}"

# Debian 12 and Ubuntu 24.04 have version 3.1.6, whose C++ library is too old.
have_emscripten() {
  have emcmake && em++ -dumpversion 2>/dev/null |
    awk -F . '{ new = $1 > 3 || ($1 == 3 && $2 == 1 && $3 >= 60) } END { exit !new }'
}

# Puts Emscripten on the PATH. If there is none, it is installed in the user's cache.
need_emscripten() {
  ! have_emscripten || return 0
  folder=${XDG_CACHE_HOME:-$HOME/.cache}/snake-suite/emscripten
  [ -x "$folder/bin/emcmake" ] || from_conda_forge emscripten=4.0.9 "$folder" || true
  PATH=$folder/bin:$PATH
  ! have_emscripten || return 0
  fail 1 "the site needs Emscripten 3.1.60 or newer. Do one of these, then run this command again:
  - Install micromamba, mamba or conda. ./run site then installs Emscripten by itself.
  - On Debian 13 or newer, run: sudo apt-get install emscripten
  - On macOS, run: brew install emscripten
  - Follow https://emscripten.org/docs/getting_started/downloads.html"
}

# Write's compiler and editor are npm packages. Emscripten from conda-forge brings its own npm.
need_write_packages() {
  [ -z "$(find "$write/node_modules/.package-lock.json" -newer "$write/package-lock.json" 2>/dev/null)" ] ||
    return 0
  have npm || need_packages nodejs npm
  echo "Fetching Write's compiler and editor" >&2
  npm ci --prefix "$write" --no-audit --no-fund --ignore-scripts >&2 </dev/null ||
    fail 1 "Write needs Node.js 18 or newer with npm, and a network the first time.
  To make the site without Write, run: ./run site --without-write"
}

# build_wasm TARGET...
build_wasm() {
  echo 'Compiling to WebAssembly. The first time takes a few minutes.' >&2
  # CFLAGS and the like are meant for this system's own compiler.
  if ! log=$(
    exec 2>&1 </dev/null
    unset CFLAGS CXXFLAGS LDFLAGS
    emcmake cmake -S "$root" -B "$wasm" -DSNAKE_HEADERS="$root/build/headers" -DSNAKE_TESTS=OFF \
      -DSNAKE_BENCHMARKS=OFF -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_CXX_FLAGS=-fwasm-exceptions &&
      cmake --build "$wasm" --parallel "$(cores)" --target "$@"
  ); then
    printf '%s\n' "$log" >&2
    fail 1 'the WebAssembly build failed'
  fi
}

# A page on disk may not fetch a file, so the script carries the WebAssembly, compressed.
pack_engine() {
  {
    cat "$wasm/bin/snake-race.js"
    printf '\nloadEngine.gzippedWasm = "%s";\n' \
      "$(gzip -9 -n <"$wasm/bin/snake-race.wasm" | base64 | tr -d '\n')"
  } >"$wasm/wasm.js"
}

make_site() {
  wasm=$root/build/wasm
  write=$root/shared/site/write
  has_write=yes
  configure default
  need_program snake-site "${course_packages:?}" cmark-gfm
  build default snake-site
  for word in "$@"; do
    case $word in
      -h | --help) exec "$root/build/bin/snake-site" --help ;;
      --without-write) has_write= ;;
    esac
  done
  build default snake-report snake-trace snake_headers
  "$root/build/bin/snake-site" --only-check "$@"
  have gdb || have lldb || need_packages gdb

  # In a subshell, because Emscripten's folder holds a Python and a compiler of its own.
  (
    need_emscripten
    if [ -n "$has_write" ]; then
      need_write_packages
      node "$write/tools/pack.mjs" unpack "$wasm/write"
      build_wasm snake-race snake_write_checker snake_write_harness
      node "$write/tools/pack.mjs" pack "$wasm/write"
    else
      build_wasm snake-race
    fi
    pack_engine
  )
  exec "$root/build/bin/snake-site" "$@"
}
