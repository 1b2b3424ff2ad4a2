// Every link of the built site leads somewhere, and the site is small and self-contained.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SITE, SOURCE, filesUnder } from "./site.mjs";

// tests/write looks into Write's compiler.
const files = filesUnder(SITE).filter((file) => !file.endsWith(".bin"));
const markupOf = (page) => readFileSync(page, "utf8").replace(/(<script[^>]*>).*?<\/script>/gs, "$1");

test("every link is relative, and leads to a file and a heading that exist", () => {
  const faults = [];
  let links = 0;
  for (const page of files.filter((file) => file.endsWith(".html"))) {
    for (const [, tag, address] of markupOf(page).matchAll(/<(\w+)[^<>]*? (?:href|src)="([^"]*)"/g)) {
      ++links;
      if (address.startsWith("data:") || (tag === "a" && address.startsWith("https://"))) continue;
      const fault = (why) => faults.push(`${relative(SITE, page)}: ${address} ${why}`);
      if (/^(\/|\w+:)/.test(address)) {
        fault("is not relative");
        continue;
      }
      const url = new URL(address, pathToFileURL(page));
      const target = fileURLToPath(url);
      const namesAHeading = url.hash && !url.hash.includes("=");
      if (!files.includes(target)) {
        fault("is not a file of the site");
      } else if (namesAHeading && !markupOf(target).includes(`id="${decodeURIComponent(url.hash.slice(1))}"`)) {
        fault("names no heading");
      }
    }
  }
  assert.deepEqual(faults, []);
  assert.ok(links > 300, `only ${links} links were found`);
});

test("the pages of the first release are still there", () => {
  const lessons = ["", "array/", "singly/", "doubly/", "ring/"].map((name) => `variants/${name}index`);
  const code = ["array", "singly", "doubly", "ring", "starter"].map((name) => `variants/${name}/snake.cpp`);
  const sheets = ["linked-list", "growing-ring", "two-bits"].map((name) => `docs/exercises/${name}/sheet`);
  const docs = `architecture autopilot benchmarks classroom examples/index examples/shift.snake exercises find-the-bug
    game-files glossary grading kit platforms playing site teaching tracing your-own-variant`.split(/\s+/);
  const traces = `array-shift-move-1 singly-shift-move-1 singly-grow-move-1 doubly-shift-move-1 doubly-shift-move-5
    doubly-grow-move-1 doubly-grow-move-1-beside-drops-the-body doubly-shift-move-5-beside-drops-the-body
    ring-ring-wrap-move-9`.split(/\s+/);
  const pages = ["index", "learn", "report/index", "variants/mistakes/index", ...lessons, ...code, ...sheets,
    ...docs.map((name) => `docs/${name}`), ...traces.map((name) => `traces/trace-${name}`)];
  assert.deepEqual(pages.filter((page) => !existsSync(join(SITE, `${page}.html`))), []);
});

test("no page holds a script or a style of its own", () => {
  const inline = /<style|<script(?![^>]*( src=|application\/json))|<[^<>]* (style|on\w+)=/;
  const pages = files.filter((file) => file.endsWith(".html"));
  assert.deepEqual(pages.filter((page) => inline.test(markupOf(page))), []);
});

test("an answer to Find the bug is only on its own page", () => {
  const cause = readFileSync(join(SOURCE, "variants/mistakes/causes/ghost.md"), "utf8").split("\n\n")[1].match(/[a-z ]{20,}/)[0];
  const holders = files.filter((file) => readFileSync(file, "utf8").includes(cause) || readFileSync(file, "utf8").includes("// Cause:"));
  assert.deepEqual(holders.map((file) => relative(SITE, file)), ["variants/mistakes/causes/ghost.html"]);
});

test("the site is under 15 MB, and gives away neither the answers nor its builder's folders", () => {
  assert.ok(files.reduce((sum, file) => sum + statSync(file).size, 0) < 15e6);
  assert.ok(!existsSync(join(SITE, "tests")));
  assert.deepEqual(files.filter((file) => readFileSync(file, "utf8").includes(SOURCE)), []);
});
