// What Write adds to the site: how large it is, and that it gives nothing away.
// .ci/site builds the site with --exercise tests/write/week-9.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { SITE, SOURCE, filesUnder, native } from "../site/site.mjs";

test("Write fetches at most 45 MB, and no file is over 25 MB", () => {
  const sizes = filesUnder(join(SITE, "write")).map((file) => statSync(file).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 45e6);
  assert.ok(Math.max(...sizes) <= 25e6);
});

test("no answer, hidden game or lecturer's comment is in the site", () => {
  assert.match(readFileSync(join(SITE, "write/data.js"), "utf8"), /Week 9.*Straight on/);
  const starter = readFileSync(join(SOURCE, "variants/starter/snake.cpp"), "utf8");
  const longestOwnLine = (file) => readFileSync(file, "utf8").split("\n").filter((line) => !starter.includes(line)).sort((a, b) => b.length - a.length)[0];
  const answers = filesUnder(join(SOURCE, "tests/grader/answers")).map(longestOwnLine);
  const secrets = ["SECRET: ", "SECRET turns", ...answers].flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  for (const file of filesUnder(SITE).filter((file) => !/\/(compiler|prelude|library)-/.test(file))) {
    const contents = file.endsWith(".bin") ? gunzipSync(readFileSync(file)) : readFileSync(file);
    assert.deepEqual(secrets.filter((secret) => contents.includes(secret)), [], file);
  }
});

test("a bad --exercise is refused before anything is built", () => {
  const refusal = (...words) => native("snake-site", ["--only-check", ...words]).stderr;
  assert.match(refusal("--exercise", "tests/write"), /has no exercise.json/);
  assert.match(refusal("--exercise", "tests/write/week-9", "--exercise", "tests/write/week-9/"), /a name of its own/);
  assert.match(refusal("--exercise", "tests/write/week-9", "--without-write"), /excludes/);
});
