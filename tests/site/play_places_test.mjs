// The Play page on a phone, and in a frame of a course page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SIZES, open } from "../browser/browser.mjs";
import { SERVED, SLOW, SMALL_GAME, awaitPhase, browser, coursePages, gameHash, playing, replayed, textOf } from "./playing.mjs";

test("on a small phone the whole board and the arrows are in view together", async () => {
  for (const [width, height] of [[375, 553], [844, 340], [667, 320], [360, 740]]) {
    for (const hash of ["", "#show=ring&level=streets"]) {
      await playing({ size: { ...SIZES.phone, width, height }, hash }, async (page) => {
        // A part is in view if it is the topmost thing near each of its corners.
        const hidden = await page.$$eval("#view .board .edge, #pad button", (parts) =>
          parts.filter((part) => {
            const { left, right, top, bottom } = part.getBoundingClientRect();
            const owner = part.closest(".board, button");
            return [left + 4, right - 4].some((x) => [top + 4, bottom - 4].some((y) => !owner.contains(document.elementFromPoint(x, y))));
          }).map((part) => part.ariaLabel ?? "the board"),
        );
        const where = `${width}x${height} ${hash}`;
        assert.deepEqual(hidden, [], where);
        assert.equal(await page.$("#view .overview"), null, where);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, where);
      });
    }
  }
});

test("a swipe steers, and an arrow button steers once, when the finger lands", () =>
  playing({ size: SIZES.phone, hash: gameHash(SMALL_GAME, SLOW) }, async (page) => {
    const touch = async (selector) => {
      const { x, y, width, height } = await (await page.$(selector)).boundingBox();
      await page.touchscreen.touchStart(x + width / 2, y + height / 2);
      return [x + width / 2, y + height / 2];
    };
    const [x, y] = await touch("#view .board");
    await page.touchscreen.touchMove(x, y + 60);
    await page.touchscreen.touchEnd();
    await awaitPhase(page, "running");
    await page.keyboard.press(".");
    await touch("#pad [aria-label=Left]");
    await awaitPhase(page, "running");
    await page.keyboard.press(".");
    await page.touchscreen.touchEnd();
    assert.deepEqual((await replayed(page)).snake, [[1, 3], [2, 3]]);
    await awaitPhase(page, "paused");
  }));

/** Opens a course page with these frames. */
async function course(...frames) {
  const html = frames.map(([hash, attributes = ""]) =>
    `<iframe src="${SERVED}index.html?embed${hash}" width="800" height="420" ${attributes}></iframe>`).join("");
  coursePages["/course.html"] = `<link rel="icon" href="data:,"><h1>Week 3</h1>${html}`;
  return open(browser, new URL("/course.html", SERVED).href);
}

async function gamesIn(page) {
  const frames = await Promise.all((await page.$$("iframe")).map((element) => element.contentFrame()));
  for (const frame of frames) await frame.waitForSelector("body[data-phase]");
  return frames;
}

test("in a frame that allows only scripts, one click is enough to play, and the game can be copied", async () => {
  const page = await course([gameHash(SMALL_GAME, SLOW), 'sandbox="allow-scripts"']);
  const [frame] = await gamesIn(page);
  assert.match(await textOf(frame, "#best"), /not kept here/);
  await frame.click("#view .board");
  for (const key of ["ArrowDown", ".", "."]) await page.keyboard.press(key);
  await frame.click("#more");
  await frame.click("#save");
  assert.match(await frame.$eval("#saved", (text) => text.value), /moves: D2\n/);
  await frame.click("#save-dialog .close");
  await frame.click("#share");
  assert.ok((await frame.$eval("#link", (link) => link.value)).startsWith(`${SERVED}index.html#`));
  await frame.click("#share-dialog .close");
  assert.equal(await frame.$("dialog[open]"), null);

  await page.keyboard.press("Space");
  await awaitPhase(frame, "running");
  await page.click("h1");
  await awaitPhase(frame, "paused");
  assert.deepEqual(page.faults, []);
  await page.close();
});

test("each frame of a course page gets its own game back after a reload", async () => {
  const page = await course(["#show=ring&level=meadow"], ["#show=array&level=pond"]);
  const stories = async () => Promise.all((await gamesIn(page)).map((frame) => textOf(frame, "#view .story")));
  const before = await stories();
  for (const [i, frame] of (await gamesIn(page)).entries()) {
    await frame.click("#view .board");
    await page.keyboard.type(".".repeat(i + 1));
  }
  const left = await stories();
  assert.ok(left.every((story, i) => story !== before[i]));
  await page.reload();
  assert.deepEqual(await stories(), left);
  assert.deepEqual(page.faults, []);
  await page.close();
});
