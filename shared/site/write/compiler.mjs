// Builds a student's code with clang and the harness. .cmake/Harness.cmake has the native flags.
import { hideNames } from "./object.mjs";
import { Disk, Process, encode, statusOf } from "./wasi.mjs";

const TARGET = "wasm32-wasip1";
const UNDEFINED = "signed-integer-overflow,integer-divide-by-zero,shift-base,shift-exponent,array-bounds,bool,enum,vla-bound";

// One build serves for the tests and for counting, since runtime/ can turn its checks off. The
// driver has no sanitizers for this target, so these are the words of the compiler behind it.
export const COMPILE = `clang -cc1 -triple wasm32-unknown-wasip1 -std=c++20 -O0 -fgnuc-version=4.2.1 -disable-free
  -disable-llvm-verifier -discard-value-names -mrelocation-model static -mthread-model single -mconstructor-aliases
  -fvisibility=hidden -fdeprecated-macro -fcxx-exceptions -fexceptions -fignore-exceptions -ferror-limit 19
  -Wall -Wextra -Wno-unused-parameter -Wno-vla-cxx-extension -debug-info-kind=line-tables-only -dwarf-version=4
  -fdebug-compilation-dir=/ -ftrivial-auto-var-init=pattern -DSNAKE_COUNTED -DSNAKE_VIRTUAL_CALLS_ONLY
  -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE -D__SANITIZER_DISABLE_CONTAINER_OVERFLOW__
  -fsanitize=address,return,${UNDEFINED} -fsanitize-recover=${UNDEFINED} -fsanitize-minimal-runtime -fsanitize-address-use-after-scope
  -fsanitize-coverage-type=3 -fsanitize-coverage-trace-pc-guard -fsanitize-coverage-no-prune
  -mllvm -asan-mapping-offset=0 -mllvm -asan-instrumentation-with-call-threshold=0
  -mllvm -asan-instrument-dynamic-allocas=0 -mllvm -asan-initialization-order=0
  -I /shared -iquote /shared/core -isystem /shared/harness/include -idirafter /shared/submission/stand-ins
  -internal-isystem /usr/include/c++/v1 -internal-isystem /usr/include -internal-isystem /usr/include/${TARGET}`.split(/\s+/);

// runtime/runtime.hpp has the same two addresses. The heap starts large, because a browser collects
// its garbage each time that a memory grows. Pages that are never used cost nothing.
const END_OF_MEMORY = 1 << 30;
const LINK = `wasm-ld -o program --no-stack-first -z stack-size=${8 << 20} --global-base=${END_OF_MEMORY / 8}
  --initial-heap=${128 << 20} --max-memory=${END_OF_MEMORY} --export=snake_report_trap --wrap=malloc --wrap=free --wrap=calloc --wrap=realloc
  --wrap=aligned_alloc --wrap=posix_memalign -L/usr/lib/${TARGET} /usr/lib/${TARGET}/crt1-command.o`.split(/\s+/);
const LIBRARIES = ["-lc++", "-lc++abi", "-lc", "-lwasi-emulated-signal", "-lwasi-emulated-process-clocks",
  "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a"];

const SHOWING = "objects/showing.o";
const SHOWING_EXPORTS = ["__wasm_call_ctors", "snake_answer", "snake_choose_moves", "snake_picture_death"].map((name) => `--export=${name}`);

export const PRELUDE = "shared/site/write/runtime/prelude.hpp";
export const PRECOMPILED = "prelude.pch";
export const SOURCE_FOLDER = "student/";

export class Compiler {
  /** @param {WebAssembly.Module} llvm @param {Disk} disk with the headers and the libraries */
  constructor(llvm, disk) {
    this.llvm = llvm;
    this.disk = disk;
  }

  /** Runs one of LLVM's tools. @param {Disk} disk @param {string[]} words */
  run(disk, words) {
    const process = new Process(disk, ["llvm", ...words], 256 << 20);
    const status = statusOf(() => process.load(this.llvm)._start());
    return { status, output: process.output };
  }

  /** The contents of PRECOMPILED. */
  precompile() {
    const disk = new Disk(this.disk);
    const words = ["-emit-pch", "-fpch-instantiate-templates", "-o", PRECOMPILED, "-x", "c++-header", `/${PRELUDE}`];
    const { status, output } = this.run(disk, [...COMPILE, "-w", ...words]);
    if (status !== 0) throw new Error(output);
    return disk.read(PRECOMPILED);
  }

  /**
   * Unless it fails, the disk that it returns has the files "object" and "program".
   * @param {Record<string, string>} files by name; the first one is compiled
   * @param {{isShown?: boolean}} options for Play and See it, and not for a check
   */
  build(files, { isShown = false } = {}) {
    const disk = new Disk(this.disk);
    for (const [name, code] of Object.entries(files)) disk.write(SOURCE_FOLDER + name, encode(code));
    const source = SOURCE_FOLDER + Object.keys(files)[0];
    const words = ["-include-pch", PRECOMPILED, "-fno-validate-pch", "-emit-obj", "-o", "object", "-x", "c++", source];
    const compiled = this.run(disk, [...COMPILE, ...(isShown ? ["-w", "-include", "/shared/site/write/showing/looks.hpp"] : []), ...words]);
    const output = compiled.output.replaceAll("/shared/", "");
    if (compiled.status !== 0) return { disk, output, failure: "compile" };

    hideNames(disk.read("object"));
    const harness = [...disk.entries.keys()].filter((path) => path.startsWith("objects/") && path !== SHOWING);
    const linked = this.run(disk, [...LINK, "object", ...harness, ...(isShown ? [SHOWING, ...SHOWING_EXPORTS] : []), ...LIBRARIES]);
    return { disk, output: output + linked.output, failure: linked.status === 0 ? "" : "link" };
  }
}
