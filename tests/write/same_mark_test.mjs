// The page's checker, run in Node, against snake-check: the same marks, faults and lines.
// With SNAKE_ALL_CASES=1, as in `.ci/extra site`, it takes more near misses.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { loadChecker } from "../../shared/site/write/toolchain.mjs";
import loadProgram from "../../build/wasm/write/checker.mjs";
import { SITE, SOURCE } from "../site/site.mjs";
import { allCases, beginnersList } from "./cases.mjs";

const files = readdirSync(join(SITE, "write"));
const parts = ["compiler", "library", "prelude", "checker"]
  .map((name) => new Blob([readFileSync(join(SITE, "write", files.find((file) => file.startsWith(`${name}-`))))]));
const checker = await loadChecker(parts, loadProgram);
const { exercises } = new Function(`${readFileSync(join(SITE, "write/data.js"))} return WRITE_DATA;`)();
const checkInPage = (code, name) => checker.check(code, exercises.find((exercise) => exercise.name === name));
const folder = mkdtempSync(join(tmpdir(), "snake-write-"));
after(() => rmSync(folder, { recursive: true }));

async function checkNatively(code, exercise) {
  writeFileSync(join(folder, "snake.cpp"), code);
  rmSync(join(folder, "results.json"), { force: true });
  const words = ["snake.cpp", "--json", "results.json", "--seed", "1", "--jobs", "1", "--time-limit", "250"];
  if (exercise !== "own") words.push("--exercise", exercise);
  await new Promise((done) => execFile(join(SOURCE, "build/bin/snake-check"), words, { cwd: folder }, done));
  return JSON.parse(readFileSync(join(folder, "results.json")));
}

/** A hang ends wherever its fuel does, and a function starts at its name or at its brace. */
function placesIn({ output = "", extra_data: { result } }) {
  const places = output.match(/^(At|Freed at|Allocated at|Look at|and at) .*/gm) ?? [];
  return result === "hang" ? [] : places.map((place) => place.replace(/, which starts.*/, ""));
}

/** Counts of work differ between compilers, so a summary is compared without its numbers. */
function essenceOf({ score, tests, extra_data: { faults } }) {
  return {
    score,
    parts: tests.map((part) => `${part.name}: ${part.score}, ${part.extra_data.result}`),
    places: tests.flatMap(placesIn),
    faults: faults.map(({ part, result, summary, line }) => `${part}: ${result}, ${line > 0}, ${summary.replace(/\d[\d.]*/g, "N")}`),
  };
}

for (const { name, exercise, code, fault, extra } of allCases()) {
  if (extra && !process.env.SNAKE_ALL_CASES) continue;
  test(`the same mark for ${name}`, async () => {
    const native = checkNatively(code, exercise);
    const report = checkInPage(code, exercise);
    const results = JSON.parse(report.results);
    assert.deepEqual(essenceOf(results), essenceOf(await native));
    if (name.includes("/answers/")) assert.equal(report.score, "100 of 100");
    if (fault) assert.match(results.extra_data.faults.map(({ summary }) => summary).join("\n"), fault);
  });
}

test("code that needs its catch gets a sentence, and no mark", () => {
  const report = checkInPage(beginnersList(["void put_food(Cell c) {", "void put_food(Cell c) { try { throw 1; } catch (int) {}"]), "linked-list");
  assert.deepEqual([report.score, report.parts], ["", []]);
  assert.match(report.notes, /A catch does not work/);
});
