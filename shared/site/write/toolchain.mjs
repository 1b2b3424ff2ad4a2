// Turns the parts that tools/pack.mjs made into a Checker.
import { parseTar } from "nanotar";
import { Checker } from "./checker.mjs";
import { Compiler } from "./compiler.mjs";
import { Disk } from "./wasi.mjs";

/** @param {Blob} part */
async function unzip(part) {
  return new Response(part.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {Blob[]} parts the compiler, and then archives of files
 * @param {(settings: object) => Promise<any>} loadProgram Emscripten's loader of checker/
 */
export async function loadChecker([compiler, ...archives], loadProgram) {
  const llvm = unzip(compiler).then((bytes) => WebAssembly.compile(bytes));
  const disk = new Disk();
  for (const archive of archives) {
    for (const { name, data } of parseTar(await unzip(archive))) disk.write(name, data ?? new Uint8Array());
  }
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
  const instantiateWasm = (imports, done) =>
    done(new WebAssembly.Instance(new WebAssembly.Module(/** @type {BufferSource} */ (disk.read("checker.wasm"))), imports));
  return new Checker(new Compiler(await llvm, disk), await loadProgram({ instantiateWasm }));
}
