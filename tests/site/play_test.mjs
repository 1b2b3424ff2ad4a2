// Plays the built site in Chromium: from disk, and from a web server under a long path.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SIZES, open } from "../browser/browser.mjs";
import {
  SERVED, SLOW, SMALL_GAME, awaitPhase, awaitText, browser, gameHash, linkOf, playing, replayed, scratch, textOf,
} from "./playing.mjs";
import { SITE, filesUnder, native } from "./site.mjs";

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
  await playing(options, async (page) => assert.match(await textOf(page, "#best"), /Best score 10$/));
});

const reloaded = async (page) => {
  await page.reload();
  await page.waitForSelector("body[data-phase]");
};
/** Changes the address of an open page, and returns the error that it then shows. */
const goTo = (page, hash) =>
  page.evaluate(
    (address) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(document.getElementById("message").textContent));
        location.hash = address;
      }),
    hash,
  );
const TWO_MEALS = "size: 9x9\nsnake: 2,2 1,2\nfood: 3,2 4,2 5,2 8,8\n";

test("a game and its score outlive a reload and a visit to Learn, and the score goes on counting", async () => {
  for (const [place, rules] of [[`${SERVED}index.html`, ""], [undefined, "wrap: yes\n"]]) {
    await playing({ place, hash: gameHash(TWO_MEALS + rules, SLOW) }, async (page) => {
      await page.keyboard.type("..");
      const left = await replayed(page);
      await reloaded(page);
      assert.match(await textOf(page, "#best"), /Best score 20$/);
      assert.deepEqual(await replayed(page), left);
      for (const part of ["learn.html", "index.html"]) {
        await Promise.all([page.waitForNavigation(), page.click(`.site-bar [href="${part}"]`)]);
      }
      await awaitPhase(page, "paused");
      assert.deepEqual(await replayed(page), left);
      await page.keyboard.type(".r");
      assert.match(await textOf(page, "#best"), /Best score 30$/);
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
    assert.match(await textOf(page, "#best"), /Best score 10$/);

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

    await page.focus('[data-key="."]');
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space"); // presses the button, and does not unpause
    assert.equal(await page.$eval("#fast", (button) => button.ariaPressed), "true");
    await awaitPhase(page, "paused");
    await page.keyboard.press("Space");
    await awaitText(page, "#status", "You won");
    await page.keyboard.type("n");
    assert.match(await textOf(page, "#game option:checked"), /^2\. /);
  }));

test("a shared level is still that level, and a link that was cut short says so", async () => {
  let fresh, played;
  await playing({ hash: "#show=ring&level=meadow&seed=1&paused" }, async (page) => {
    fresh = await linkOf(page);
    await page.keyboard.type("of");
    await awaitText(page, "#status", "You won");
    played = await linkOf(page);
  });
  await playing({ place: played }, async (page) => {
    await page.keyboard.type("f");
    await awaitText(page, "#status", "You won");
    assert.equal(await textOf(page, "#game option:checked"), "1. Meadow");
    assert.equal(await page.$eval("#next", (button) => button.hidden), false);
    assert.match(await textOf(page, "#uncounted"), /does not count/);
    await page.keyboard.type("r");
    await awaitPhase(page, "waiting");
    assert.equal(await textOf(page, "#uncounted"), "");

    assert.equal(await goTo(page, new URL(fresh).hash), "");
    assert.equal(await textOf(page, "#game option:checked"), "1. Meadow");
    assert.equal(await textOf(page, "#uncounted"), "");

    const { hash } = new URL(played);
    for (const end of [-1, -2, -3, -4, -30, hash.length >> 1, 45, 20, 9]) {
      assert.match(await goTo(page, hash.slice(0, end)), /cut short/, String(end));
    }
    assert.equal(await goTo(page, `${hash}).`), "");
    assert.equal(await goTo(page, hash.replace(/length=\d+&/, "")), "", "a link from release 1 has no length");
    assert.equal(await goTo(page, hash.replace("wrap:+no", "wrap:+on")), "");
    assert.equal(await textOf(page, "#game option:checked"), "shared.snake", "with other rules it is no level");
  });
});

test("the page says when a score does not count, and an error can be dismissed", () =>
  playing({ hash: gameHash(`${SMALL_GAME}moves: R\nexpect-length: 9\n`, SLOW) }, async (page) => {
    await page.keyboard.type(".");
    assert.match(await textOf(page, "#message"), /expected/);
    await page.click("#dismiss");
    await page.keyboard.type("..");
    assert.equal(await textOf(page, "#message"), "");
    assert.match(await goTo(page, "#level=moon"), /moon/);
    await page.keyboard.press("Escape");
    assert.equal(await textOf(page, "#message"), "");

    await goTo(page, gameHash(SMALL_GAME, SLOW));
    for (const [keys, counts] of [["......", true], [",", false], ["r..", true], ["o.", false]]) {
      await page.keyboard.type(keys);
      assert.equal((await textOf(page, "#uncounted")) === "", counts, keys);
    }
  }));

test("after any button, Space plays or pauses", () =>
  playing({ hash: gameHash(SMALL_GAME, SLOW) }, async (page) => {
    const phase = () => page.evaluate(() => document.body.dataset.phase);
    const buttons = ["#pause", "#route", '[data-key="r"]', '[data-part="food"]', ".enlarge", "#keys", '#view [data-key="?"]', "#share"];
    for (const button of buttons) {
      await page.click(button);
      const close = await page.$("dialog[open] :is(.close, header button)");
      await close?.click();
      const before = await phase();
      assert.ok(!close || before !== "running", `the snake moves on behind ${button}`);
      await page.keyboard.press("Space");
      assert.equal(await phase(), before === "running" ? "paused" : "running", button);
    }
  }));

test("W, A, S and D go by their place on a Russian or a French keyboard", () =>
  playing({ hash: gameHash("size: 9x9\nsnake: 4,4\nfood: none\n", SLOW) }, async (page) => {
    const keyboard = await page.createCDPSession();
    const keys = [
      ["ц", "KeyW"], ["ю", "Period"], ["ф", "KeyA"], ["ю", "Period"], ["ы", "KeyS"], ["ю", "Period"],
      ["d", "KeyD"], [".", "Comma"], ["z", "KeyW"], [".", "Comma"], ["a", "KeyQ"], [".", "Comma"], ["q", "KeyA"], [".", "Comma"],
    ];
    for (const [key, code] of keys) await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, code });
    assert.match(decodeURIComponent(await linkOf(page)), /moves:\+U\+L\+D\+R\+U2\+L\n/);
  }));

test("the chart of a race has the work that the native race counts", () =>
  playing({ hash: gameHash(`${TWO_MEALS}seed: 1\n`, SLOW) }, async (page) => {
    const legend = () => page.$$eval("#chart li b", (all) => all.map((count) => Number(count.textContent)));
    const work = async () => (await replayed(page, "snake-race")).map(({ cost }) => cost.reads + cost.writes);
    await page.keyboard.type("..");
    const [before, earlier] = [await work(), await legend()];
    await page.keyboard.type("."); // one move, which is also a meal
    assert.deepEqual(await legend(), (await work()).map((total, i) => total - before[i]));
    const lines = await page.$$eval("#chart > svg .work", (all) => all.map((line) => line.getTotalLength()));
    assert.equal(lines.filter((length) => length > 100).length, 4);
    await page.keyboard.type(",");
    assert.deepEqual(await legend(), earlier);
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
      assert.equal(await goTo(page, hash.replaceAll("&amp;", "&")), "", hash);
    }
  }));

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
