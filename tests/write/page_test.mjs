// Write as a student uses it, in Chromium and in Firefox.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launch, open } from "../browser/browser.mjs";
import { serveSite } from "../site/server.mjs";
import { SITE, SOURCE } from "../site/site.mjs";
import { beginnersList } from "./cases.mjs";

const size = { width: 1366, height: 650 };
const folder = mkdtempSync(join(tmpdir(), "snake-write-"));
after(() => rmSync(folder, { recursive: true }));

const text = (page, selector) => page.$eval(selector, (element) => element.innerText);
const until = (page, selector, pattern) =>
  page.waitForFunction((at, source) => new RegExp(source).test(document.querySelector(at).innerText), { polling: 200, timeout: 180_000 }, selector, pattern.source);
const shown = (page) => page.$eval("#editor", (editor) => editor.shadowRoot.querySelector(".cm-content").innerText);
const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("snake-suite-write/linked-list")));

async function press(page, selector) {
  await page.focus(selector);
  await page.keyboard.press("Enter");
}

async function type(page, words) {
  await page.$eval("#editor", (editor) => editor.shadowRoot.querySelector(".cm-content").focus());
  await page.keyboard.type(words);
}

let files = 0;
async function openFile(page, contents) {
  const name = `${++files}.cpp`;
  writeFileSync(join(folder, name), contents);
  await (await page.$("#file")).uploadFile(join(folder, name));
  await until(page, "main", new RegExp(name));
}

async function check(page, code) {
  await openFile(page, code);
  await page.keyboard.down("Control");
  await page.keyboard.press("Enter");
  await page.keyboard.up("Control");
  await until(page, "main", /Score: |No mark|itself failed/);
  return text(page, "#result");
}

async function serveAsRunDoes() {
  const server = spawn(process.execPath, [join(SOURCE, "shared/site/write/tools/serve.mjs"), SITE, "0"]);
  const ended = once(server, "exit");
  return { address: String(await once(server.stdout, "data")).match(/http:\S+/)[0], close: () => (server.kill(), ended) };
}

async function play(page) {
  await press(page, "#play");
  const frame = await (await page.waitForSelector("#play-dialog[open] iframe")).contentFrame();
  await frame.waitForSelector("body[data-phase=waiting]");
  return frame;
}

const picture = (page) => page.$eval(".seen .picture .memory", (svg) => svg.getAttribute("aria-label"));

for (const name of (process.env.SNAKE_BROWSERS ?? "chrome firefox").split(" ")) {
  describe(name, () => {
    let browser, server, address, page;
    before(async () => {
      browser = await launch(name);
      server = await (name === "chrome" ? serveSite() : serveAsRunDoes());
      address = `${server.address}write.html`;
      page = await open(browser, address, { size, hash: "#exercise=linked-list" });
    });
    after(async () => {
      server.close();
      await browser.close();
    });

    test("the sheet and the starter fit the window", async () => {
      assert.match(await text(page, "#sheet"), /singly linked list/);
      assert.match(await shown(page), /A snake to start from/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    });

    test("a compile error is marked on its line, with our sentence first", async () => {
      assert.match(await check(page, beginnersList(["  Cell cell;", "  Cell cell; int a = “1”;"])), /curly quote[^]*The compiler says/);
      const marked = await page.$eval("#editor", (editor) => editor.shadowRoot.querySelector(".cm-lintRange-error").closest(".cm-line").innerText);
      assert.match(marked, /int a = /);
    });

    test("Stop ends a check", async () => {
      await openFile(page, beginnersList());
      await press(page, "#check");
      await until(page, "#status", /Testing/);
      await press(page, "#stop");
      await until(page, "#status", /Stopped/);
    });

    test("a fault has its name, its line, its prints and a board to step", async () => {
      const result = await check(page, beginnersList(["last->next = n; n->next", "cout << \"<moving>\\n\"; last->next->next = n; n->next"]));
      assert.match(result, /A null pointer was followed[^]*snake\.cpp:\d+, in [^]*<moving>/);
      const last = await text(page, ".game p");
      await press(page, ".game [data-step='-1']");
      assert.notEqual(await text(page, ".game p"), last);
      assert.ok(await page.$(".game .board .snake"));
    });

    test("See it opens at the line that fails, and Play stops with the same sentence", async () => {
      await press(page, "#result [data-see]");
      await page.waitForSelector("#see-dialog[open] .memory");
      assert.match(await text(page, ".seen .ending"), /at line \d+: A null pointer was followed/);
      assert.match(await picture(page), /first points at|last points at|: cell/);
      assert.ok(await page.$(".seen .source .failed"));
      await press(page, "#see-dialog .close");

      await openFile(page, beginnersList(["void move_to(Cell c) {", "void move_to(Cell c) { while (c.x >= 0) {}"]));
      const game = await play(page);
      await page.keyboard.press("ArrowRight");
      await until(game, "#message", /Your snake has stopped: In move_to\(\), at line \d+: .*did not return/);
      await press(page, "#play-dialog .close");
    });

    test("endless recursion is named", async () => {
      assert.match(await check(page, beginnersList(["void put_food(Cell c) {", "void put_food(Cell c) { put_food(c);"])), /stack overflowed[^]*in put_food\(\)/);
    });

    if (name === "chrome") {
      test("work outlasts a reload, and Reset can be undone", async () => {
        await openFile(page, Buffer.from("\ufeff// mine\r\n", "utf16le"));
        await type(page, "int x;");
        await page.reload();
        assert.match(await shown(page), /int x;\/\/ mine/);
        await press(page, "#reset");
        assert.match(await shown(page), /A snake to start from/);
        await press(page, "#message button");
        assert.equal((await stored(page)).code, "int x;// mine\n");
      });

      test("a file that is no code changes nothing", async () => {
        await openFile(page, Buffer.from([80, 75, 0, 3]));
        assert.match(await text(page, "#warning"), /not text/);
        assert.match(await shown(page), /mine/);
      });

      test("a link's code neither runs nor destroys work, and two tabs stay in step", async () => {
        await press(page, "#share");
        await page.waitForSelector("#share-dialog[open]");
        const link = await page.$eval("#link", (input) => input.value);
        await page.keyboard.press("Escape");
        await openFile(page, "// newer\n");
        const other = await open(browser, link, { size, dark: true });
        await until(other, "#message", /code from a link/);
        assert.match(await shown(other), /mine/);
        assert.doesNotMatch(await text(other, "#status"), /Compiling|Testing/);
        assert.equal((await stored(other)).code, "// newer\n");
        await type(other, "!");
        assert.equal((await stored(other)).earlier[0].code, "// newer\n");
        await other.goto(link.slice(0, -9));
        await until(other, "#warning", /damaged or cut off/);
        await other.close();
        await until(page, "#message", /Another tab/);
        assert.match(await shown(page), /!int x/);
      });

      test("it says if storage is refused, or if it is opened from a file", async () => {
        const other = await open(browser, join(SITE, "write.html"), { size, hash: "#file=variants/ring/snake.cpp" });
        assert.match(await text(other, "#warning"), /--serve/);
        await until(other, "#message", /variants\/ring/);
        await other.evaluate(() => (Storage.prototype.setItem = () => { throw new Error("refused"); }));
        await type(other, "x");
        assert.match(await text(other, "#warning"), /does not store your work/);
        await other.close();
      });
    }

    test("without a network, a right answer gets its mark and its charts", async () => {
      await page.waitForFunction(async () => (await navigator.serviceWorker.getRegistration())?.active, { polling: 200 });
      await server.close();
      await page.goto("about:blank");
      await page.goto(`${address}#exercise=linked-list`);
      const result = await check(page, beginnersList());
      assert.match(result, /Score: 100 of 100[^]*move is O\(1\)[^]*collision is O\(n\)/);
    });

    test("without a network, See it draws the student's own nodes before and after a call", async () => {
      await press(page, "#see");
      await page.waitForSelector("#see-dialog[open] .memory");
      assert.match(await text(page, ".seen .call"), /Move 1: move_to\(3,0\)/);
      assert.equal(await picture(page), "first points at A. last points at C. A: cell 0,0, next B. B: cell 1,0, next C. C: cell 2,0, next null");
      await page.keyboard.press("Enter");
      assert.match(await picture(page), /first points at B. last points at A. A: cell 3,0, next null. .*C: cell 2,0, next A/);
      await page.keyboard.press("Escape");
    });

    test("without a network, the student's snake plays alone and races the four", async () => {
      const game = await play(page);
      await page.keyboard.press("o");
      await until(game, ".score", /Score [1-9]/);
      await game.select("#structure", "yours-race");
      await game.waitForSelector(".lane[data-lane='4']");
      await page.keyboard.press("o");
      await until(game, ".score", /Score [1-9]/);
      assert.equal(await text(game, "#message"), "");
      assert.equal(await text(game, ".ending"), "");
      assert.deepEqual(page.faults, []);
    });
  });
}
