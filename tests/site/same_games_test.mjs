// The site's WebAssembly holds snake-race. It must print exactly what the native one prints.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { SITE, SOURCE, filesUnder, native } from "./site.mjs";

const loadEngine = createRequire(import.meta.url)(join(SITE, "wasm.js"));
const wasmBinary = gunzipSync(Buffer.from(loadEngine.gzippedWasm, "base64"));
const choices = JSON.parse((await loadEngine({ wasmBinary })).ccall("snake_choices", "string", [], []));

async function assertSameResult(flags, file) {
  const words = [...(file ? [basename(file)] : []), "--headless", ...flags];
  let printed = "";
  const wasm = await loadEngine({ wasmBinary, print: (line) => (printed += `${line}\n`), printErr: () => {} });
  if (file) wasm.FS.writeFile(basename(file), readFileSync(file));
  const status = wasm.callMain([...words]);
  process.exitCode = 0; // Emscripten copies the status here

  const expected = native("snake-race", words, file && dirname(file));
  assert.equal(JSON.parse(expected.stdout).length, 4, expected.stderr);
  assert.deepEqual({ status, printed }, { status: expected.status, printed: expected.stdout }, words.join(" "));
}

const autopilot = (seed, moves) => ["--autopilot", `--seed=${seed}`, `--max-moves=${moves}`];

test("every rule set gives the same seeded games", async () => {
  assert.ok(choices.rules.length >= 5);
  for (const rules of choices.rules) {
    for (const seed of ["1", "18446744073709551615"]) {
      await assertSameResult([`--rules=${rules}`, ...autopilot(seed, 2000)]);
    }
  }
});

test("every level gives the same seeded game", async () => {
  assert.equal(choices.levels.length, 12);
  for (const { name } of choices.levels) await assertSameResult([`--level=${name}`, ...autopilot(7, 1500)]);
});

test("a whole game, and one that wraps, are the same", async () => {
  await assertSameResult(["--size=12x12", ...autopilot(3, 100_000)]);
  await assertSameResult(["--size=9x7", "--wrap", ...autopilot(4, 100_000)]);
});

test("every example and conformance case gives the same game", async () => {
  const files = ["docs/examples", "shared/conformance/cases"].flatMap((name) => filesUnder(join(SOURCE, name)));
  assert.ok(files.length >= 50);
  for (const file of files) {
    await assertSameResult(/^seed:/m.test(readFileSync(file, "utf8")) ? [] : ["--seed=0"], file);
  }
});
