// What the tests of the race's page and of the trace's page share.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SOURCE = process.env.SNAKE_SOURCE_DIR;
export const folder = mkdtempSync(join(tmpdir(), "snake-page-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const example = (name) => join(SOURCE, "docs/examples", `${name}.snake`);

/** Runs a program of build/bin and returns what it printed. */
export function run(program, args, { status = 0, env = {} } = {}) {
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, XDG_DATA_HOME: folder, ...env } };
  const result = spawnSync(join(process.env.SNAKE_BIN_DIR, program), args, options);
  if (result.status !== status) throw new Error(`${program} ended with ${result.status}: ${result.error ?? result.stderr}`);
  return result.stdout;
}

let pages = 0;

/** Has a program write a page, and returns its path. */
export function writePage(program, args, options) {
  const path = join(folder, `${++pages}.html`);
  run(program, [...args, "--html", path], options);
  return path;
}

export const textOf = (page, selector) =>
  page.$eval(selector, (element) => element.textContent.replace(/\s+/g, " ").trim());

export const valuesOf = (page, selector, attribute) =>
  page.$$eval(selector, (elements, name) => elements.map((element) => element.getAttribute(name)), attribute);

/** Goes to an address within the page. */
export const goTo = (page, hash) => page.evaluate((wanted) => new Promise((resolve) => {
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash = `${wanted}&`;
}), hash);

/** The size on the screen, in pixels, of the smallest text that can be seen within an element. */
export const smallestText = (page, selector) => page.$$eval(selector, (parents) => {
  const sizes = parents.flatMap((parent) => [...parent.querySelectorAll("*")])
    .filter((element) => element.getClientRects().length > 0)
    .filter((element) => [...element.childNodes].some((node) => node.nodeValue?.trim()))
    .map((element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1));
  return Math.round(10 * Math.min(...sizes)) / 10;
});

/** How far the page can be scrolled, across and down. */
export const overflowOf = (page) => page.$eval("html", (root) =>
  [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]);

/** Whether all of each element can be seen without scrolling the nearest `container`. */
export const areWhole = (page, selector, container) => page.$$eval(selector, (elements, outer) =>
  elements.length > 0 && elements.every((element) => {
    const [inner, room] = [element, element.closest(outer)].map((each) => each.getBoundingClientRect());
    return inner.right <= room.right + 1 && inner.bottom <= room.bottom + 1 && inner.top >= room.top - 1;
  }), container);

/**
 * Steps from here to the end, and lists what a reader at the back of a room would complain of:
 * small text, anything that is cut off, an arrow through text, a comment that wraps by one word,
 * and a node that moves within a move although no link has changed.
 */
export const flawsInEveryStep = (page, { smallest = 16, every = 1, mayScroll = "" } = {}) => page.evaluate((least, stride, scrolling) => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const flaws = new Map();
  const note = (flaw) => flaws.has(flaw) || flaws.set(flaw, document.querySelector("output").textContent);
  const slider = document.querySelector(".player input");
  let before = {};
  for (let index = Number(slider.value); index <= Number(slider.max); index += stride) {
    slider.value = index;
    slider.dispatchEvent(new Event("input"));
    for (const element of seen("main *").filter(({ childNodes }) => [...childNodes].some((node) => node.nodeValue?.trim()))) {
      const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
      if (size < least - 0.1) note(`text of ${size.toFixed(1)} px in ${element.closest("div, p").className} of ${element.closest("section")?.querySelector("h2").textContent}`);
    }
    for (const element of seen("html, .lanes, .picture, .source, .variables, .notes, aside")) {
      const isCut = element.scrollWidth > element.clientWidth + 2 || element.scrollHeight > element.clientHeight + 2;
      if (isCut && !(scrolling && element.matches(scrolling))) note(`${element.className || element.localName} is cut`);
    }
    for (const picture of seen(".memory")) {
      const texts = [...picture.querySelectorAll("text")].map((text) => [text.textContent, text.getBBox()]);
      const { width, height } = picture.viewBox.baseVal;
      for (const [text, box] of texts) {
        if (box.x < -1 || box.x + box.width > width + 1 || box.y + box.height > height + 4) note(`${text} is cut`);
      }
      for (const line of picture.querySelectorAll(".arrow path:first-child")) {
        for (let at = line.getTotalLength(); at > 0; at -= 8) {
          const { x, y } = line.getPointAtLength(at);
          const hit = texts.find(([, box]) => x > box.x && x < box.x + box.width && y > box.y + 5 && y < box.y + box.height - 5);
          if (hit) note(`the arrow from ${line.parentNode.dataset.from} crosses ${hit[0]}`);
        }
      }
    }
    const now = {
      links: seen(".call, .ending, .outline, .arrow:not(.members, .locals, .caller)")
        .map(({ dataset, textContent }) => `${dataset.from} ${dataset.to} ${textContent.split(":")[0]}`).join(),
      places: seen(".pane .node").map((node) => ["x", "y"].map((axis) => Math.round(node.getBoundingClientRect()[axis]))).join(),
    };
    if (stride === 1 && now.links === before.links && now.places !== before.places) note("a node has moved");
    before = now;
    for (const comment of seen("span.comment")) {
      const range = new Range();
      const [text] = comment.childNodes;
      range.selectNode(text);
      const lines = range.getClientRects();
      range.setStart(text, text.data.lastIndexOf(" ") + 1);
      if (lines.length > 1 && lines[lines.length - 1].width <= range.getBoundingClientRect().width + 1) note(`${text.data} wraps by one word`);
    }
  }
  return [...flaws].map(([flaw, step]) => `${step}: ${flaw}`);
}, smallest, every, mayScroll);
