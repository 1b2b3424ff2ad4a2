// The page of a race, as a lecturer and a student use it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, open, SIZES } from "../browser/browser.mjs";
import {
  areWhole, example, folder, goTo, overflowOf, run, smallestText, SOURCE, textOf, valuesOf, writePage,
} from "./pages.mjs";

const browser = await launch();
after(() => browser.close());

const NAMES = ["array", "singly", "doubly", "ring"];
const shift = writePage("snake-race", [example("shift")]);
const long = writePage("snake-race", "--size 100x100 --seed 1 --autopilot --from 3000 --to 3001".split(" "));
const lane = (name) => `.lane[data-lane="${NAMES.indexOf(name)}"]`;

/** A test with a page of its own, on which no script may fail. */
function testPage(name, file, options, check) {
  test(name, async () => {
    const page = await open(browser, file, { size: SIZES.projector, ...options });
    await check(page);
    assert.deepEqual(page.faults, []);
    await page.close();
  });
}

testPage("marks follow the chosen part", shift, { hash: "#move=5&part=check" }, async (page) => {
  assert.deepEqual(await valuesOf(page, ".place.written", "data-path"), []);
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await valuesOf(page, `${lane("doubly")} .arrow.written`, "data-from").then((all) => all.sort()),
    ["A/next", "B/prev", "F/next", "F/prev", "members/head_"]);
  await page.click('[data-part="food"]');
  assert.deepEqual(await valuesOf(page, ".arrow.written", "data-from"), []);
  assert.equal(await textOf(page, `${lane("ring")} .tries`), "Food by shuffle: 1 pick");
});

testPage("the grid counts accesses, as the table does", writePage("snake-race", [example("tail-chase")]),
  { hash: "#move=1&part=move" }, async (page) => {
    assert.equal((await page.$$(`${lane("ring")} .tile.written`)).length, 1);
    assert.equal(await textOf(page, `${lane("ring")} .notes`), "grid_ 0 reads 2 writes");
    assert.equal((await page.$$(`${lane("ring")} .slot.written`)).length, 1);
    assert.equal(await textOf(page, `${lane("ring")} [data-row="move"] td:nth-of-type(2)`), "3");
  });

testPage("the totals are those of --headless", shift, { hash: "#move=8" }, async (page) => {
  for (const { variant, cost } of JSON.parse(run("snake-race", [example("shift"), "--headless"]))) {
    assert.deepEqual(await valuesOf(page, `${lane(variant)} [data-row="game"] td`, "title"), Object.values(cost).map(String));
  }
});

testPage("an enlarged structure is large, and its real code is whole", shift, {}, async (page) => {
  assert.deepEqual(await overflowOf(page), [0, 0]);
  for (const name of NAMES) {
    const source = [`variants/${name}`, "shared/core"].map((path) => readFileSync(join(SOURCE, path, "snake.cpp"))).join();
    for (const part of ["check", "move", "food"]) {
      await goTo(page, `move=5&show=${name}&part=${part}`);
      assert.ok(await areWhole(page, `${lane(name)} .function`, ".source"), `${name} ${part}`);
      assert.ok(await smallestText(page, "main") >= 16, `${name} ${part}`);
      assert.deepEqual(await overflowOf(page), [0, 0]);
      const lines = await page.$$eval(`${lane(name)} .line`, (all) => all.map((line) => line.textContent));
      assert.deepEqual(lines.filter((line) => !source.includes(line)), []);
    }
  }
  await goTo(page, "move=5&show=ring&part=move");
  assert.match(await textOf(page, `${lane("ring")} .source`), /std::size_t after\(/);
});

testPage("a reload keeps the place", shift, {}, async (page) => {
  for (const key of ["ArrowRight", "ArrowRight", "3", "ArrowDown"]) await page.keyboard.press(key);
  await page.reload();
  assert.equal(await textOf(page, "output"), "Move 2 of 8");
  assert.deepEqual(await page.$$eval("[aria-pressed=true]", (all) => all.map((each) => each.textContent)), ["check", "doubly"]);
  await goTo(page, "move=nine&show=nothing&part=none");
  assert.equal(await textOf(page, "output"), "Move 0 of 8");
});

testPage("Space presses a focused button, and otherwise plays", shift, {}, async (page) => {
  await page.focus(".step");
  await page.keyboard.press("Space");
  assert.deepEqual([await textOf(page, "output"), await textOf(page, ".play")], ["Move 1 of 8", "Play"]);
  await page.$eval(".step", (button) => button.blur());
  await page.select("select", "20");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => location.hash.startsWith("#move=8"));
  await page.keyboard.press("?");
  assert.match(await textOf(page, "dialog[open]"), /column 4, row 1.*address.*wall.*hop/);
});

testPage("on a large board the snake can be seen", long, { size: SIZES.laptop, dark: true }, async (page) => {
  assert.ok(await areWhole(page, ".board .head", ".board"));
  assert.ok(await page.$eval(".board .head", (head) => head.getBoundingClientRect().width) >= 10);
  assert.ok(await areWhole(page, ".memory", ".lane"));
  assert.deepEqual(await overflowOf(page), [0, 0]);
  assert.ok(await page.$eval("body", (body) => parseInt(getComputedStyle(body).backgroundColor.slice(4))) < 64);
});

testPage("a phone has room for everything", long, { size: SIZES.phone }, async (page) => {
  assert.ok(await page.$eval("input", (slider) => slider.clientWidth) >= 150);
  assert.ok(await smallestText(page, "main") >= 13);
  assert.equal((await overflowOf(page))[0], 0);
  await page.tap(".step");
  await page.tap(`${lane("array")} .enlarge`);
  assert.equal(await textOf(page, "output"), "Move 3001 of 3001");
  assert.match(await textOf(page, `${lane("array")} .source`), /move_to|grow_to/);
  assert.equal((await overflowOf(page))[0], 0);
});

const TITLE = "</script><img src=x onerror=document.title='bad'> /* data */ <!--";
writeFileSync(join(folder, "title.snake"), `title: ${TITLE}\nfood: none\nmoves: R`);
testPage("a title is only text, and nothing is loaded", writePage("snake-race", ["title.snake"]), {}, async (page) => {
  assert.equal(await page.title(), TITLE);
  assert.equal(await page.$("img"), null);
  assert.equal(page.requests.filter((address) => !address.startsWith("data:")).length, 1);
});

const faulty = writePage("test-race", [example("shift"), "--with", "tail-first"], { status: 1, env: { FAULT: "cell" } });
testPage("a faulty variant's page opens at its first wrong move", faulty, {}, async (page) => {
  assert.equal(await textOf(page, "output"), "Move 3 of 3");
  assert.match(await textOf(page, ".ending"), /Its body is 0,0 7,1 .* should be 8,1 7,1 .* trace tail-first/);
  assert.match((await valuesOf(page, ".lane.wrong .memory", "aria-label"))[0], /^oldest_ points at D/);
});

test("Firefox draws it too", async () => {
  const firefox = await launch("firefox");
  try {
    const page = await open(firefox, shift, { size: SIZES.projector, hash: "#move=4&show=singly" });
    await page.keyboard.press("ArrowRight");
    assert.equal((await page.$$(`${lane("singly")} .outline`)).length, 6);
    assert.ok(await areWhole(page, `${lane("singly")} .function`, ".source"));
    assert.deepEqual(page.faults, []);
  } finally {
    await firefox.close();
  }
});
