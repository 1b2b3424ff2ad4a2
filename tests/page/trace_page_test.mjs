// The page of a trace, fed by the real tracer.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launch, open, SIZES } from "../browser/browser.mjs";
import { areWhole, example, folder, goTo, overflowOf, smallestText, SOURCE, textOf, valuesOf, writePage } from "./pages.mjs";

const browser = await launch();
after(() => browser.close());

const trace = (variant, ...flags) => writePage("snake-trace", ["trace", variant, example("shift"), "--move", "5", ...flags]);
const beside = trace("doubly", "--beside", join(SOURCE, "variants/mistakes/drops-the-body.cpp"));
const [RIGHT, WRONG] = ['[data-pane="0"]', '[data-pane="1"]'];

async function stepUntil(page, pane, line) {
  while (!(await textOf(page, `${pane} .here code`)).startsWith(line)) {
    const before = await textOf(page, "output");
    await page.keyboard.press("ArrowRight");
    assert.notEqual(await textOf(page, "output"), before, `the trace never reached ${line}`);
  }
}

const placesOf = (page, pane) => page.$$eval(`${pane} .place.node`, (nodes) =>
  Object.fromEntries(nodes.map((node) => [node.dataset.path, JSON.stringify(node.getBoundingClientRect())])));

test("a right and a wrong order are stepped side by side", async () => {
  const page = await open(browser, beside, { size: SIZES.projector, hash: "#function=grow_to" });
  const places = await placesOf(page, WRONG);
  assert.equal(Object.keys(places).length, 5);

  await stepUntil(page, WRONG, "node->cell = target");
  assert.deepEqual(await valuesOf(page, `${WRONG} .field.unset`, "data-path"), ["F/cell", "F/next", "F/prev"]);
  await stepUntil(page, WRONG, "node->prev->next = node");
  assert.deepEqual(await valuesOf(page, `${WRONG} .arrow.written`, "data-from"), ["F/prev"]);
  assert.match(await textOf(page, `${WRONG} .variables`), /node → F/);

  await page.keyboard.press("End");
  assert.deepEqual(await valuesOf(page, `${WRONG} .node.lost`, "data-path").then((all) => all.sort()), [..."ABCDE"]);
  assert.deepEqual(await valuesOf(page, `${WRONG} .arrow.cycle`, "data-from"), ["F/next"]);
  assert.match(await textOf(page, `${WRONG} .ending.wrong`), /lost/);
  assert.equal(await page.$(`${RIGHT} .lost, ${RIGHT} .ending.wrong`), null);
  const placesNow = await placesOf(page, WRONG);
  for (const label of "ABCDE") assert.equal(placesNow[label], places[label], `${label} has moved`);

  const step = await textOf(page, "output");
  await page.reload();
  assert.equal(await textOf(page, "output"), step);
  assert.deepEqual(page.faults, []);
});

for (const [name, size] of Object.entries(SIZES)) {
  test(`a trace fits a ${name}`, async () => {
    const page = await open(browser, beside, { size, hash: "#function=grow_to" });
    await stepUntil(page, WRONG, "head_ = node");
    assert.ok(await areWhole(page, name === "phone" ? ".here" : ".line:not(.comment)", ".source"));
    assert.ok(await areWhole(page, ".picture .memory", ".picture"));
    assert.ok(await smallestText(page, ".picture, .source") >= (name === "phone" ? 13 : 14));
    const [across, down] = await overflowOf(page);
    assert.ok(across === 0 && (down === 0 || name === "phone"));
    assert.deepEqual(page.faults, []);
  });
}

test("an index marks its slot, and callers are listed", async () => {
  const page = await open(browser, trace("ring"), { size: SIZES.projector, hash: "#function=after" });
  assert.match(await textOf(page, ".variables"), /^in after ?slot 8.*called by grow_to/);
  await stepUntil(page, RIGHT, "grid_[target]");
  assert.deepEqual(await valuesOf(page, ".slot.written", "data-path"), ["array 1/9"]);
  assert.match((await valuesOf(page, ".picture .memory", "aria-label"))[0], /head_ points at array 1\/9/);
  assert.ok(await smallestText(page, ".picture, .source") >= 20);
  assert.deepEqual(page.faults, []);
});

test("a freed node, its dangling pointers, the prints and the crash are shown", async () => {
  const singly = readFileSync(join(SOURCE, "variants/singly/snake.cpp"), "utf8");
  const faulty = singly.replace("last->next = node;", '$&\n    std::cout << "<b>" << target;\n    delete node;');
  assert.notEqual(faulty, singly);
  writeFileSync(join(folder, "frees.cpp"), `#include <iostream>\n${faulty}`);
  const page = await open(browser, trace("frees.cpp"), { hash: "#function=grow_to" });
  assert.equal(await textOf(page, ".printed"), "");
  await stepUntil(page, RIGHT, "std::cout");
  assert.equal(await textOf(page, ".printed mark"), "<b>10,1");
  await stepUntil(page, RIGHT, "move_to");
  assert.deepEqual(await valuesOf(page, ".node.freed", "data-path"), ["F"]);
  assert.deepEqual(await valuesOf(page, ".arrow.dangling", "data-from"), ["E/next", "locals/node"]);
  await goTo(page, "step=last");
  assert.match(await textOf(page, ".line.failed"), /node->cell/);
  assert.deepEqual(page.faults, []);
});
