// Plays the built site in Chromium: from disk, and from a web server under a long path.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SIZES, launch, open } from "../browser/browser.mjs";
import { SITE, filesUnder, native } from "./site.mjs";

const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "snake site "));
const PREFIX = "/courses/data%20structures/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
const server = createServer((request, response) => {
  const file = join(SITE, request.url.slice(PREFIX.length));
  if (!request.url.startsWith(PREFIX) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const SERVED = `http://127.0.0.1:${server.address().port}${PREFIX}`;
after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const awaitText = (page, selector, words) =>
  page.waitForFunction((s, w) => document.querySelector(s).textContent.includes(w), {}, selector, words);
const awaitPhase = (page, phase) => page.waitForSelector(`body[data-phase=${phase}]`);
const gameHash = (text, rest = "") => `#game=${encodeURIComponent(text)}${rest}`;

/** Opens the Play page, calls `play`, and then checks that no script failed. */
async function playing(options, play) {
  const page = await open(browser, options.place ?? join(SITE, "index.html"), options);
  await page.waitForSelector("body[data-phase]");
  await play(page);
  assert.deepEqual(page.faults, []);
  await page.close();
}

async function linkOf(page) {
  await page.$eval("#share", (button) => button.click());
  const link = await page.$eval("#link", (input) => input.value);
  await page.keyboard.press("Escape");
  return link;
}

/** What a native program makes of the game on the page. */
async function replayed(page, program = "snake-ring") {
  const fields = new URLSearchParams(new URL(await linkOf(page)).hash.slice(1));
  writeFileSync(join(scratch, "shared.snake"), fields.get("game"));
  return JSON.parse(native(program, ["shared.snake", "--headless"], scratch).stdout);
}

// One move takes a minute, so only the test makes the snake move.
const SLOW = "&tick=60000";
const SMALL_GAME = "size: 8x8\nsnake: 2,2 1,2\nfood: 4,2 7,7\n";

test("keys steer, step and step back, and the saved file replays natively at the costs shown", () =>
  playing({ hash: gameHash(SMALL_GAME, SLOW) }, async (page) => {
    for (const key of [".", ".", ".", ",", "ArrowDown", ".", "."]) await page.keyboard.press(key);
    const session = await browser.target().createCDPSession();
    await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: scratch });
    await page.click("#save");
    while (!existsSync(join(scratch, "game.snake"))) await sleep(20);

    const results = JSON.parse(native("snake-race", ["game.snake", "--headless"], scratch).stdout);
    assert.deepEqual(results[0].snake, [[4, 4], [4, 3], [4, 2]]);
    const totals = await page.$$eval("#view [data-row=game]", (rows) =>
      rows.map((row) => [...row.querySelectorAll("td")].map((cell) => Number(cell.title))),
    );
    assert.deepEqual(totals, results.map(({ cost }) => [cost.reads, cost.writes, cost.hops, cost.allocations]));
  }));

test("a game runs by itself to its end, and its best score outlives the page", async () => {
  const options = { place: `${SERVED}index.html`, hash: gameHash(SMALL_GAME, "&tick=5") };
  await playing(options, async (page) => {
    await page.keyboard.press("ArrowRight");
    await awaitText(page, "#status", "Game over, with a score of 10");
    assert.deepEqual(page.requests.filter((url) => !url.startsWith(SERVED) && !url.startsWith("data:")), []);
  });
  await playing(options, async (page) => assert.match(await textOf(page, "#speed"), /best score 10$/));
});

const reloaded = async (page) => {
  await page.reload();
  await page.waitForSelector("body[data-phase]");
};
const TWO_MEALS = "size: 9x9\nsnake: 2,2 1,2\nfood: 3,2 4,2 5,2 8,8\n";

test("a game and its score outlive a reload and a visit to Learn, and the score goes on counting", async () => {
  for (const [place, rules] of [[`${SERVED}index.html`, ""], [undefined, "wrap: yes\n"]]) {
    await playing({ place, hash: gameHash(TWO_MEALS + rules, SLOW) }, async (page) => {
      await page.keyboard.type("..");
      const left = await replayed(page);
      await reloaded(page);
      assert.match(await textOf(page, "#speed"), /best score 20$/);
      assert.deepEqual(await replayed(page), left);
      for (const part of ["learn.html", "index.html"]) {
        await Promise.all([page.waitForNavigation(), page.click(`.site-bar [href="${part}"]`)]);
      }
      await awaitPhase(page, "paused");
      assert.deepEqual(await replayed(page), left);
      await page.keyboard.type(".r");
      assert.match(await textOf(page, "#speed"), /best score 30$/);
    });
  }
});

test("an opened file outlives a reload, with the same food to come", () =>
  playing({}, async (page) => {
    writeFileSync(join(scratch, "蛇.snake"), "\ufefftitle: 蛇\nsize: 6x6\n", "utf16le");
    await (await page.$("#file")).uploadFile(join(scratch, "蛇.snake"));
    await awaitText(page, "#game option", "蛇.snake");
    await page.keyboard.type(`op${".".repeat(40)}`);
    const left = await linkOf(page);
    await reloaded(page);
    assert.equal(await textOf(page, "#game option:checked"), "蛇.snake");
    assert.equal(await linkOf(page), left);
  }));

test("looking through the list of games leaves the game alone, and a replaced game can come back", () =>
  playing({ hash: gameHash(SMALL_GAME, SLOW) }, async (page) => {
    await page.keyboard.type("..");
    for (const keys of [["ArrowDown", "Escape"], ["ArrowDown", "Tab"], ["Space", "ArrowDown", "Escape"]]) {
      for (const key of ["m", ...keys]) await page.keyboard.press(key, { delay: 100 });
      await page.focus("#view");
      assert.equal(await textOf(page, "#game option:checked"), "link");
      assert.equal((await replayed(page)).moves, 2);
    }
    await page.select("#game", "level=pond");
    assert.equal((await replayed(page)).moves, 0);
    await reloaded(page);
    await page.click("#before");
    assert.equal((await replayed(page)).moves, 2);
    await page.keyboard.type("rb");
    assert.equal((await replayed(page)).moves, 2);
  }));

test("a link carries the game to another tab", async () => {
  let link, sent;
  await playing({ place: `${SERVED}index.html`, hash: "#show=doubly&level=2&autopilot&paused" }, async (page) => {
    await page.keyboard.type(".".repeat(12));
    [link, sent] = [await linkOf(page), await replayed(page)];
  });
  assert.equal(sent.moves, 12);
  await playing({ place: link }, async (page) => {
    await awaitPhase(page, "paused");
    assert.deepEqual(await replayed(page), sent);
    assert.equal(await page.$eval("#structure", (select) => select.value), "doubly");
  });
});

test("a bad file gets the terminal's message, and the game stays and still counts", () =>
  playing({ hash: gameHash(`${SMALL_GAME}growth: 2\n`, SLOW) }, async (page) => {
    await page.keyboard.press(".");
    const files = {
      "misspelt.snake": "size: 9x9\nsped: 3\n",
      "<b>é.snake": "board:\n..@..\n..?..\n",
      "gbk.snake": Buffer.from("title: \xc9\xdf\n", "latin1"),
      "blocked.snake": "size: 8x8\nsnake: 2,2 1,2\nfood: 3,2 2,2\nmoves: R3\n",
      "binary.snake": Buffer.from([0x89, 0x50, 0, 0xff, 0xfe, 10]),
    };
    for (const [name, contents] of Object.entries(files)) {
      writeFileSync(join(scratch, name), contents);
      const terminal = native("snake-ring", [name, "--headless"], scratch);
      assert.equal(terminal.status, 2);
      await (await page.$("#file")).uploadFile(join(scratch, name));
      await awaitText(page, "#message", name);
      assert.equal(await textOf(page, "#message"), terminal.stderr.trim());
    }
    assert.equal((await replayed(page)).moves, 1);
    await page.keyboard.type(".r");
    assert.match(await textOf(page, "#speed"), /best score 10$/);

    writeFileSync(join(scratch, "windows.snake"), `\ufeffsize: 9x9\r\nmoves: U2\r\n`, "utf16le");
    await (await page.$("#file")).uploadFile(join(scratch, "windows.snake"));
    await awaitText(page, "#game option", "windows.snake");
    await awaitPhase(page, "paused");
    assert.equal((await replayed(page)).moves, 2);
  }));

test("a bad link, or food that lands on the snake, is explained and leaves a game to play", async () => {
  const blocked = gameHash("size: 8x8\nsnake: 2,2 1,2\nfood: 3,2 2,2\nmoves: R3\n");
  for (const [hash, words] of [["#level=moon", "moon"], ["#show=tree", "tree"], [blocked, "2,2"]]) {
    await playing({ hash }, async (page) => {
      await awaitText(page, "#message", words);
      assert.match(await page.evaluate(() => document.body.dataset.phase), /waiting|paused/);
    });
  }
});

test("by keyboard alone: choose a level, see the route, win, and go on to the next", () =>
  playing({ hash: "#show=ring" }, async (page) => {
    assert.equal((await page.$$("#levels option")).length, 12);
    await page.keyboard.type("m1");
    await page.keyboard.press("Enter");
    assert.match(page.url(), /level=/);
    await page.keyboard.type("op");
    const route = () => page.$eval("#view .route", (path) => path.getTotalLength());
    assert.equal(await route(), 0);
    await page.keyboard.type("v");
    assert.ok((await route()) >= 1);

    await page.focus("#fast");
    await page.keyboard.press("Space"); // presses the button, and does not unpause
    assert.equal(await page.$eval("#fast", (button) => button.ariaPressed), "true");
    await awaitPhase(page, "paused");
    await page.keyboard.type("p");
    await awaitText(page, "#status", "You won");
    await page.keyboard.type("n");
    assert.match(await textOf(page, "#game option:checked"), /^2\. /);
  }));

test("on a phone, swipes and the arrow buttons steer", () =>
  playing({ size: SIZES.phone, hash: gameHash(SMALL_GAME, SLOW) }, async (page) => {
    const board = await (await page.$("#view .board")).boundingBox();
    assert.ok(board.y + board.height < SIZES.phone.height, "the whole board is on the first screen");
    const [x, y] = [board.x + board.width / 2, board.y + board.height / 3];
    await page.touchscreen.touchStart(x, y);
    await page.touchscreen.touchMove(x, y + 60);
    await page.touchscreen.touchEnd();
    await awaitPhase(page, "running");
    await page.keyboard.press(".");
    await page.tap("#pad [aria-label=Left]");
    await page.keyboard.press(".");
    assert.deepEqual((await replayed(page)).snake, [[1, 3], [2, 3]]);
  }));

test("every game that a page links to starts without an error", () =>
  playing({}, async (page) => {
    const hashes = new Set(
      filesUnder(SITE).flatMap((file) =>
        [...readFileSync(file, "utf8").matchAll(/class="play" href="[^#]*([^"]*)/g)].map(([, hash]) => hash),
      ),
    );
    assert.ok(hashes.size >= 10);
    for (const hash of hashes) {
      const message = await page.evaluate(
        (address) =>
          new Promise((resolve) => {
            addEventListener("hashchange", () => resolve(document.getElementById("message").textContent));
            location.hash = address;
          }),
        hash.replaceAll("&amp;", "&"),
      );
      assert.equal(message, "", hash);
    }
  }));

test("a lesson's trace steps inside the lesson", async () => {
  const page = await open(browser, join(SITE, "variants/doubly/index.html"));
  const element = await page.$("iframe");
  await element.scrollIntoView();
  const frame = await element.contentFrame();
  await frame.waitForFunction(() => document.querySelector(".line.here")?.textContent.includes("Node* last = head_->prev"));
  const before = await frame.evaluate(() => document.body.innerHTML);
  await element.focus();
  await page.keyboard.press("ArrowRight");
  await frame.waitForFunction((old) => document.body.innerHTML !== old, {}, before);
  assert.deepEqual(page.faults, []);
  await page.close();
});

test("each part fits a phone, and is dark in the dark", async () => {
  for (const name of ["index.html", "learn.html", "variants/index.html", "variants/ring/index.html", "report/index.html"]) {
    const page = await open(browser, SERVED + name, { size: SIZES.phone, dark: true });
    const [width, ink] = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      getComputedStyle(document.querySelector(".site-bar")).color,
    ]);
    assert.equal(width, SIZES.phone.width, name);
    assert.ok(Number(ink.match(/\d+/)) > 180, `${name} writes in ${ink}`);
    assert.deepEqual(page.faults, [], name);
    await page.close();
  }
});

// The times are only printed, because a busy machine would make them fail.
test("the first game needs at most 2 MB", (t) =>
  playing({}, async (page) => {
    const readyMs = await page.evaluate(() => performance.now());
    const files = new Set(page.requests.filter((url) => url.startsWith("file:")));
    const bytes = [...files].reduce((sum, url) => sum + statSync(fileURLToPath(url)).size, 0);
    assert.ok(files.size >= 4 && bytes <= 2e6, `${files.size} files, ${bytes} bytes`);

    // The body goes to and fro across a 30x30 board.
    const body = Array.from({ length: 400 }, (_, i) => [i % 60 < 30 ? i % 30 : 29 - (i % 30), Math.floor(i / 30)]);
    const long = gameHash(`size: 30x30\nsnake: ${body.reverse().join(" ")}\n`, "&seed=1&autopilot&paused");
    await page.evaluate((hash) => (location.hash = hash), long);
    await awaitPhase(page, "paused");
    const meter = await page.createCDPSession();
    await meter.send("Performance.enable", { timeDomain: "threadTicks" });
    const processorMs = async () =>
      1000 * (await meter.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    const processorBefore = await processorMs();
    const times = await page.evaluate(() => {
      const step = document.querySelector('[data-key="."]');
      return Array.from({ length: 100 }, () => {
        const start = performance.now();
        step.click();
        document.body.getBoundingClientRect(); // waits for the layout
        return performance.now() - start;
      }).sort((a, b) => a - b);
    });
    const processor = ((await processorMs()) - processorBefore) / times.length;
    assert.equal((await replayed(page)).moves, 100);
    t.diagnostic(
      `playable after ${readyMs.toFixed(0)} ms, from ${bytes} bytes; a move of all four at length 400 takes ` +
        `${processor.toFixed(1)} ms of processor time (mean), and ${times[50].toFixed(1)} ms on the clock (median)`,
    );
  }));

test("a choice that is picked in the report races against the four, also on another level", async () => {
  const page = await open(browser, join(SITE, "report/index.html"), { hash: "#choose" });
  for (const option of ["doubly", "ask a grid", "index"]) await page.click(`.picker input[value="${option}"]`);
  await Promise.all([page.waitForNavigation(), page.click("[data-picks]:not([hidden]) a.play")]);
  await awaitPhase(page, "running");
  assert.equal(await page.$eval("#structure", (list) => list.value), "doubly-grid-index");
  await page.select("#game", "level=pond");
  await awaitPhase(page, "waiting");
  const titles = await page.$$eval(".lane h2", (all) => all.map((title) => title.textContent));
  assert.equal(titles.length, 5);
  assert.match(titles[4], /doubly/i);
  assert.deepEqual(page.faults, []);
  await page.close();
});
