// Opens the site's pages under a Content-Security-Policy: light on a laptop, and dark on a phone.
// Each must run without an error, fit the screen and pass axe-core. build/screenshots gets a picture
// of each. To check only some pages, give a part of their names: node pages_test.mjs variants/
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { after, describe, test } from "node:test";
import { SIZES, launch, open } from "../browser/browser.mjs";
import { serveSite } from "./server.mjs";
import { SITE, SOURCE, filesUnder } from "./site.mjs";

const browser = await launch();
const server = await serveSite();
after(() => Promise.all([browser.close(), server.close()]));

const AXE = readFileSync(join(SOURCE, ".ci/web/node_modules/axe-core/axe.min.js"), "utf8");
const SCREENSHOTS = join(SOURCE, "build/screenshots");
mkdirSync(SCREENSHOTS, { recursive: true });

/** Pages that differ only in their data are of one kind: listings of source, lists of files, causes and traces. */
function kindOf(name) {
  if (name.startsWith("traces/")) return name.includes("beside") ? "two traces" : "a trace";
  if (name.startsWith("variants/mistakes/causes/")) return "a cause";
  if (basename(name).split(".").length > 2) return name.endsWith(".snake.html") ? "a game" : "a listing";
  const isFolder = readFileSync(join(SITE, name), "utf8").includes(`<h1>${dirname(name)}</h1>`);
  return isFolder ? "a folder" : name;
}

const names = filesUnder(SITE).filter((file) => /(?<!write-play)\.html$/.test(file)).map((file) => relative(SITE, file));
const pages = [...new Map(names.map((name) => [kindOf(name), name])).values(), "docs/lecture.html#slide=9"];

/** The manual's pages share one layout, which "Your own variant" stands for on a laptop. */
const isPlainText = (name) => /^docs\/(?!your-own-variant|lecture|autopilot)[^/]+$/.test(name);

/** What is cut off, or can be seen only by scrolling sideways. */
function cutOff() {
  const width = document.documentElement.clientWidth;
  const isCourse = document.querySelector(".onward, .deck, .chapters");
  const boxes = isCourse ? [...document.querySelectorAll("main :is(pre, .table, .picture, .source)")] : [];
  return [document.documentElement, ...boxes]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width) + 1)
    .map((box) => `${box.localName}.${box.className}: ${box.textContent.trim().slice(0, 50)}`);
}

describe("the pages", { concurrency: 2 }, () => {
  for (const name of pages.filter((page) => page.includes(process.argv[2] ?? ""))) {
    const looks = [[SIZES.phone, true], [SIZES.projector, false]];
    for (const [size, dark] of isPlainText(name) && !process.env.SNAKE_ALL_CASES ? looks.slice(0, 1) : looks) {
      test(`${name} at ${size.width}x${size.height}`, async () => {
        // A window of its own, since a tab in the background draws nothing.
        const context = await browser.createBrowserContext();
        const page = await open(context, server.address + name, { size, dark });
        if (name === "index.html") await page.waitForSelector("body[data-phase]");
        await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}-${size.width}.png`), optimizeForSpeed: true });
        const faults = [...page.faults, ...(await page.evaluate(cutOff))];
        if (await page.evaluate(() => innerWidth) !== size.width) faults.push("the phone has to zoom out");
        await page.evaluate(AXE);
        const { violations } = await page.evaluate(() => window.axe.run({
          runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], resultTypes: ["violations"], preload: false,
        }));
        faults.push(...violations.map(({ id, nodes }) => `${id}, ${nodes.length} times: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`));
        await context.close();
        assert.deepEqual(faults, []);
      });
    }
  }
});
