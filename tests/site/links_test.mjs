// Every link of the built site leads somewhere, and the site is small and self-contained.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SITE, SOURCE, filesUnder } from "./site.mjs";

const files = filesUnder(SITE);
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

test("each lesson embeds a trace", () => {
  for (const variant of ["array", "singly", "doubly", "ring"]) {
    assert.match(markupOf(join(SITE, "variants", variant, "index.html")), /<iframe src="[./]*traces\//);
  }
});

test("the site is under 15 MB, and gives away neither the answers nor its builder's folders", () => {
  assert.ok(files.reduce((sum, file) => sum + statSync(file).size, 0) < 15e6);
  assert.ok(!existsSync(join(SITE, "tests")));
  assert.deepEqual(files.filter((file) => readFileSync(file, "utf8").includes(SOURCE)), []);
});
