// Uses Learn as a student and a lecturer would, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SIZES, launch, open } from "../browser/browser.mjs";
import { serveSite } from "./server.mjs";
import { SITE, SOURCE } from "./site.mjs";

const browser = await launch();
const server = await serveSite({
  "/course.html": `<!doctype html><link rel="icon" href="data:,">
    <iframe sandbox="allow-scripts" width="900" height="600" src="site/variants/doubly/index.html?embed#growing"></iframe>`,
});
after(() => Promise.all([browser.close(), server.close()]));

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent.replace(/\s+/g, " ").trim());
const isShown = (page, selector) => page.$eval(selector, (element) => element.checkVisibility());
const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

/** Opens a page from disk, calls `use`, and then checks that no script failed. */
async function reading(name, use, options = {}) {
  const page = await open(browser, options.served ? server.address + name : join(SITE, name), { size: SIZES.projector, ...options });
  await use(page);
  assert.deepEqual(page.faults, []);
  await page.close();
}

/** The questions that a recipe makes of one of the page's traces. */
const questionsOf = (page, name, recipe) => page.evaluate(
  `new Questions(RecordedTraces.unpack(RECORDINGS.get("${name}").traces[0])).from("${recipe}")`);

/** Asks for another question until one matches. */
async function reach(page, block, pattern) {
  const found = await page.$eval(block, (element, source) => Array.from({ length: 200 }).some(() =>
    new RegExp(source).test(element.querySelector(".question").textContent) || element.querySelector(".another").click()), pattern.source);
  assert.ok(found, `no question matches ${pattern}`);
}

test("Next leads through every lesson, and each asks for a prediction and answers its questions", () =>
  reading("learn.html", async (page) => {
    const count = await page.$$eval(".chapters .lesson-number", (all) => all.length);
    assert.ok(count >= 6);
    await follow(page, "main p strong a");
    for (let lesson = 0; lesson < count; ++lesson) {
      assert.match(await textOf(page, "main h1"), new RegExp(`^Lesson ${lesson}:`));
      assert.equal(await textOf(page, ".sidebar [aria-current] .lesson-number"), String(lesson));
      assert.ok(await page.$(".predict .memory"), `lesson ${lesson} has no prediction`);
      const varieties = await page.$$eval(".predict", (blocks) => blocks.map((block) => new Set(Array.from({ length: 3 }, () => {
        block.querySelector(".another").click();
        return `${block.querySelector(".question").textContent} ${block.querySelector("input[type=range]").value}`;
      })).size));
      assert.ok(Math.min(...varieties) >= 2, `in lesson ${lesson}, Another one gives the same question`);
      const [asked, answered] = await page.evaluate(() => [
        [...document.querySelectorAll("main strong")].filter(({ textContent }) => textContent === "Predict:").length +
          document.querySelectorAll("#predict-then-run").length,
        document.querySelectorAll("main > details").length,
      ]);
      assert.ok(answered >= asked, `lesson ${lesson} has a question without its answer`);
      await follow(page, "a[rel=next]");
    }
    assert.match(page.url(), /learn\.html$/);
  }));

test("a finished lesson keeps its tick on other pages", () =>
  reading("variants/array/index.html", async (page) => {
    await page.click(".onward input");
    await follow(page, "a[rel=prev]");
    assert.deepEqual(await page.$$eval("a:has(.finished)", (all) => all.map(({ dataset }) => dataset.chapter)), ["variants/array/index.html"]);
  }, { served: true }));

test("search finds the textbook's words, from disk too", () =>
  reading("variants/ring/index.html", async (page) => {
    for (const [words, place] of [["abstract data type", "variants/index.html#the-snake-is-a-queue"],
      ["first-in first-out", "variants/index.html#the-snake-is-a-queue"], ["Sentinel", "doubly/index.html#what-a-list-is-for"]]) {
      await page.click(".sidebar input", { count: 3 });
      await page.keyboard.type(words);
      await page.waitForSelector(`.found a[href$="${place}"]`);
    }
    await page.keyboard.type(" <b>zebra");
    assert.match(await textOf(page, ".found"), /^Nothing/);
  }));

test("a lesson draws its figures, steps its traces and hides their commands", () =>
  reading("variants/doubly/index.html", async (page) => {
    assert.match(await page.$eval(".change figure:last-child svg", (svg) => svg.ariaLabel), /head_ points at E/);
    assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /BEFORE|\.\/run trace/);
    assert.match(await textOf(page, ".command .line.here"), /Node\* last = head_->prev/);
    await page.click(".command [data-by='1']");
    await page.keyboard.press("ArrowRight");
    assert.match(await textOf(page, ".command .line.here"), /head_ = last/);
    const download = await page.$eval(".listing a[download]", (link) => link.href);
    assert.equal(readFileSync(new URL(download), "utf8"), readFileSync(join(SOURCE, "variants/doubly/snake.cpp"), "utf8"));
  }));

test("the answers are those that the game and the algorithms give", async () => {
  const answers = async (...what) => (await questionsOf(...what)).map(({ answer }) => answer);
  await reading("variants/singly/index.html", async (page) => {
    // Five segments, no walk to the food on move 5, and then six.
    assert.deepEqual(await answers(page, "trace-singly-shift-from-1-to-7", "count at | node->cell == cell | ?"), ["5", "5", "5", "5", "0", "6", "6"]);
    assert.deepEqual((await answers(page, "trace-singly-shift-from-1-to-7", "value move_to")).slice(0, 5).sort(), ["2,1", "3,1", "4,1", "5,1", "6,1"]);
    assert.match((await questionsOf(page, "trace-singly-shift-from-1-to-7", "count at | node->cell == cell | at({cell})?"))[0].text, /^at\(6,1\)\?/);
    // The list is made from its end, so it starts as D, C, B, A.
    assert.deepEqual(await answers(page, "trace-reverse-move-0", "change reverse"), ["D/next", "C/next", "B/next", "A/next"]);
    assert.deepEqual(await answers(page, "trace-reverse-move-0", "target reverse"), ["D", "C", "B"]);
    await assert.rejects(questionsOf(page, "trace-reverse-move-0", "count reverse | no such line | ?"), /gives no question/);
  });
  await reading("docs/autopilot.html", async (page) => {
    // 8 stays under 4. Then 2 and 1 each rise from the third level or the fourth to the top.
    assert.deepEqual(await answers(page, "trace-heap-move-0", "count push | std::swap | ?"), ["0", "2", "3"]);
  });
});

test("a click in the picture answers, and only then does the picture move", () =>
  reading("variants/doubly/index.html", async (page) => {
    const block = "[data-recording=trace-doubly-shift-from-1-to-7]";
    const clickPlace = async (path) => (await page.$(`${block} rect[data-path="${path}"]`)).click();
    await reach(page, block, /last->next = node.*What will it change/);
    assert.ok(await page.$(`${block} [data-by="1"]:disabled`));
    await clickPlace("A/prev");
    assert.equal(await textOf(page, `${block} .outcome`), "Not prev of node A. It changes next of node A.");
    assert.match(await textOf(page, `${block} .line.here`), /first->prev = node/);
    assert.ok(await page.$(`${block} .asked.written`));

    await reach(page, block, /node->next = first.*Where will/);
    await clickPlace("B/cell"); // four moves have taken head_ back from A to B
    assert.match(await textOf(page, `${block} .outcome`), /^Right\./);
    assert.equal(await textOf(page, `${block} .tally`), "1 of 2 right");
  }));

test("a typed cell may be spelt in several ways, and Another one does not repeat", () =>
  reading("variants/index.html", async (page) => {
    const asked = new Set();
    for (const spell of [(x) => `${x},1`, (x) => `(${x}, 1)`, (x) => `${x} 1`, (x) => `${x}，1`, (x) => `1,${x + 1}`]) {
      if ((await textOf(page, ".question")).includes("length_")) await page.click(".another");
      const slot = Number((await textOf(page, ".question")).match(/slot (\d)/)[1]);
      asked.add(slot);
      await page.click(".reply .check");
      assert.equal(await textOf(page, ".outcome"), "Type your answer first.");
      await page.type(".reply input", `${spell(5 - slot)}\n`);
      assert.match(await textOf(page, ".outcome"), asked.size < 5 ? /^Right/ : /^Not 1,\d\. It holds \d,1/);
      await page.click(".another");
    }
    assert.equal(asked.size, 5);
  }, { size: SIZES.phone }));

test("a lesson works in a sandboxed frame, without the bar and the sidebar", () =>
  reading("../course.html", async (page) => {
    const frame = await (await page.$("iframe")).contentFrame();
    await frame.waitForSelector(".predict .memory");
    assert.deepEqual([await isShown(frame, ".site-bar"), await isShown(frame, ".sidebar")], [false, false]);
    await frame.$eval(".onward input", (box) => box.click());
    assert.ok(await frame.$eval(".onward input", (box) => box.checked));
  }, { served: true }));

test("a remote's two keys go through the whole lecture, and every slide fits a projector", () =>
  reading("docs/lecture.html", async (page) => {
    await page.click("[data-do=present]");
    const count = await page.$$eval(".slide", (all) => all.length);
    for (let slide = 1; slide <= count; ++slide) {
      assert.equal(await textOf(page, ".deck-bar span"), `${slide} of ${count}`);
      assert.equal(await page.$(".current > details[open]"), null, `slide ${slide} gives its answer away`);
      assert.equal(await isShown(page, ".current blockquote").catch(() => false), false);
      if (await page.$(".current > details")) {
        while (!(await page.$(".current > details[open]"))) await page.keyboard.press("PageDown");
        assert.ok(await page.$$eval(".current .steps input", (all) => all.every(({ value, max }) => value === max)));
      }
      assert.equal(await page.$eval(".current", (shown) => shown.scrollHeight - shown.clientHeight), 0, `slide ${slide} is too high`);
      await page.keyboard.press("PageDown");
    }
    await page.keyboard.press("PageUp");
    assert.ok(await page.$(".current > details[open]"));
  }));

test("the speaker's window follows the slides, and the handout keeps the answers back", () =>
  reading("docs/lecture.html", async (page) => {
    const [notes] = await Promise.all([new Promise((resolve) => page.once("popup", resolve)), page.keyboard.press("s")]);
    await notes.waitForSelector("h1");
    assert.match(await textOf(notes, "body"), /^3\. How many cells.*Two\..*queue's back/);
    await notes.keyboard.press("ArrowDown");
    assert.match(await textOf(notes, "h1"), /^4\./);
    assert.match(await textOf(page, ".deck-bar span"), /^4 of/);
    await notes.close();

    await page.keyboard.press("Escape");
    await page.emulateMediaType("print");
    const printed = () => page.$eval("main", (main) => main.innerText);
    assert.match(await printed(), /How many cells of the board.*What to remember/s);
    assert.doesNotMatch(await printed(), /oldest leaves|Take a vote/);
    await page.$eval(".deck-controls input", (box) => box.click());
    assert.match(await printed(), /oldest leaves.*Take a vote/s);
  }, { hash: "#slide=3", served: true }));
