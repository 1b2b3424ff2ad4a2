// Makes Write's files. ./run site calls it twice, with a folder to work in:
//   node pack.mjs unpack FOLDER   before the harness is compiled, which needs FOLDER/usr
//   node pack.mjs pack FOLDER     after that; it fills FOLDER/site
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { createTar, parseTar } from "nanotar";
import { COMPILE, Compiler, PRECOMPILED, PRELUDE } from "../compiler.mjs";
import { Disk } from "../wasi.mjs";

const HERE = fileURLToPath(new URL("..", import.meta.url));
const ROOT = join(HERE, "../../..");
const CLANG = join(HERE, "node_modules/@yowasp/clang/gen");
const [command, folder] = process.argv.slice(2);

/** @typedef {{name: string, data: Uint8Array}} NamedFile */

/** The libraries and their headers, without those for other processors and languages. @returns {NamedFile[]} */
function systemFiles() {
  const needed = /^(include\/(c\+\+\/v1\/(?!__cxx03)|wasm32-wasip1\/|(__std|std|float|limits|inttypes|iso646|unwind)[^/]*$)|lib\/.*\.[ao]$)/;
  return parseTar(new Uint8Array(readFileSync(join(CLANG, "llvm-resources.tar"))))
    .filter((file) => file.type === "file" && needed.test(file.name))
    .map((file) => ({ name: `usr/${file.name}`, data: file.data ?? new Uint8Array() }));
}

/** @param {string} base @param {string} path a file or a folder below `base` @returns {NamedFile[]} */
function filesAt(base, path) {
  if (!statSync(join(base, path)).isDirectory()) return [{ name: path, data: readFileSync(join(base, path)) }];
  return readdirSync(join(base, path)).sort().flatMap((name) => filesAt(base, `${path}/${name}`));
}

/** @param {(string | Uint8Array)[]} parts */
function hashOf(parts) {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex").slice(0, 12);
}

/**
 * A file's name changes with what it is made from. So it is made once, and a browser fetches it once.
 * @param {string} name @param {(string | Uint8Array)[]} inputs @param {() => Uint8Array} make
 */
function addPart(name, inputs, make) {
  const file = `${name}-${hashOf(inputs)}.bin`;
  if (!existsSync(join(folder, "site", file))) writeFileSync(join(folder, "site", file), gzipSync(make()));
  return { file, bytes: statSync(join(folder, "site", file)).size };
}

function unpack() {
  for (const { name, data } of systemFiles()) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || !readFileSync(path).equals(data)) writeFileSync(path, data);
  }
}

function pack() {
  mkdirSync(join(folder, "site"), { recursive: true });
  const llvm = readFileSync(join(CLANG, "llvm.core.wasm"));
  const headers = ["shared/core", "shared/harness/include", "shared/submission/stand-ins", PRELUDE, "shared/site/write/runtime/types.hpp"]
    .flatMap((path) => filesAt(ROOT, path))
    .filter(({ name }) => /\.h(pp)?$/.test(name));
  const system = systemFiles();
  const showing = ["looks.hpp", "showing.hpp"].flatMap((name) => filesAt(ROOT, `shared/site/write/showing/${name}`));
  const own = [...headers, ...showing, ...filesAt(folder, "objects"), ...filesAt(folder, "checker.wasm")];
  const contents = (/** @type {NamedFile[]} */ files) => files.flatMap(({ name, data }) => [name, data]);
  const precompile = () => {
    const disk = new Disk();
    for (const { name, data } of [...system, ...headers]) disk.write(name, data);
    const data = new Compiler(new WebAssembly.Module(llvm), disk).precompile();
    return createTar([{ name: PRECOMPILED, data }]);
  };
  const parts = [
    addPart("compiler", [llvm], () => llvm),
    addPart("library", contents(system), () => createTar(system)),
    addPart("prelude", [llvm, COMPILE.join(" "), ...contents(headers)], precompile),
    addPart("checker", contents(own), () => createTar(own)),
  ];
  for (const file of readdirSync(join(folder, "site"))) {
    if (!parts.some((part) => part.file === file)) rmSync(join(folder, "site", file));
  }
  writeFileSync(join(folder, "parts.json"), JSON.stringify(parts));
  buildSync({
    entryPoints: ["page.mjs", "worker.mjs", "write.css"].map((name) => join(HERE, name)),
    outdir: join(folder, "site"),
    alias: { "checker-program": join(folder, "checker.mjs") },
    define: { PARTS: JSON.stringify(parts), "import.meta.url": "location.href" },
    bundle: true,
    minify: true,
    target: "es2022",
  });
}

if (command === "unpack") unpack();
else pack();
