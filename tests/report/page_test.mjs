// The report and a comparison in Chromium: on a projector, on a phone, in the dark and on paper.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, open, SIZES } from "../browser/browser.mjs";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "snake-report-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Makes a page, and returns a copy of it that has none of its folder's files beside it. */
function pageOf(name, ...flags) {
  const program = join(process.env.SNAKE_BIN_DIR, "snake-report");
  execFileSync(program, [...flags, "--out", join(folder, name)]);
  copyFileSync(join(folder, name, "index.html"), join(folder, `${name}.html`));
  return join(folder, `${name}.html`);
}

const published = join(process.env.SNAKE_SOURCE_DIR, "docs/benchmarks/results.json");
const released = join(process.env.SNAKE_SOURCE_DIR, "tests/report/version-1.0.0/results.json");

// The published results, with a student's variant whose name is long and is not plain text.
const withStudent = join(folder, "a student with a long name.json");
const results = JSON.parse(readFileSync(published, "utf8"));
for (const row of results.benchmarks.filter(({ name }) => name.includes("/array/"))) {
  results.benchmarks.push({
    ...row,
    name: row.name.replace("array", "my_very_long_name<img src=x>&'\""),
    cpu_times: row.cpu_times.map((time) => 0.4 * time),
  });
}
writeFileSync(withStudent, JSON.stringify(results));

const pages = {
  report: pageOf("report", "--from", published),
  disturbed: pageOf("disturbed", "--from", released),
  student: pageOf("student", "--from", withStudent),
  comparison: pageOf("comparison", "--compare", published, released, withStudent),
};

/** In the browser: what is cut off, overlaps, or is smaller than this many pixels. */
function layoutFaults(smallest) {
  const faults = [];
  const shown = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  for (const element of shown("p, dt, dd, th, td, small, summary, figcaption, svg text")) {
    const scale = element.getScreenCTM?.().a ?? 1;
    const size = scale * parseFloat(getComputedStyle(element).fontSize);
    if (size < smallest) faults.push(`"${element.textContent}" is ${size} px high`);
  }
  for (const figure of shown("[data-chart]")) {
    const id = figure.dataset.chart;
    const pictures = shown("svg", figure);
    if (pictures.length !== 1) faults.push(`${id} is shown ${pictures.length} times`);
    if (/nan|inf/.test(pictures[0].innerHTML.match(/"[^"]*"/g).join())) faults.push(`${id} has a point that is not a number`);
    const edge = pictures[0].getBoundingClientRect();
    const labels = shown("text", figure).map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([name, a], i) => {
      if (a.left < edge.left - 1 || a.right > edge.right + 1) faults.push(`${id}: "${name}" is cut off`);
      for (const [other, b] of labels.slice(i + 1)) {
        if (a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom) {
          faults.push(`${id}: "${name}" overlaps "${other}"`);
        }
      }
    });
  }
  return faults;
}

/** In the browser: the text and lines that stand out too little from the page. */
function contrastFaults() {
  const brightness = (colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4)
      .reduce((sum, value, i) => sum + value * [0.2126, 0.7152, 0.0722][i], 0.05);
  const paper = brightness(getComputedStyle(document.body).backgroundColor);
  const faults = [];
  const check = (selector, property, isRight) => {
    for (const element of document.querySelectorAll(selector)) {
      const ink = brightness(getComputedStyle(element)[property]);
      if (!isRight(Math.max(ink / paper, paper / ink))) faults.push(element.outerHTML.slice(0, 120));
    }
  };
  check("p, a:not(.play), th, td, small, summary, .answer", "color", (contrast) => contrast >= 4.5);
  check("svg text", "fill", (contrast) => contrast >= 4.5);
  check("polyline", "stroke", (contrast) => contrast >= 4.5);
  check("svg > rect:first-of-type", "fill", (contrast) => contrast < 1.01);
  return { faults, isDark: paper < 0.2 };
}

for (const [name, file] of Object.entries(pages)) {
  test(`the ${name} page fits a projector, a phone and paper`, async () => {
    const page = await open(browser, file);
    await page.$$eval(".report > details", (all) => all.forEach((details) => (details.open = true)));
    for (const { width, height } of [SIZES.projector, SIZES.phone]) {
      await page.setViewport({ width, height });
      assert.deepEqual(await page.evaluate(layoutFaults, 11), [], `at ${width} px`);
    }
    await page.setViewport({ width: 673, height: 1000 }); // A4, less margins
    await page.emulateMediaType("print");
    assert.deepEqual(await page.evaluate(layoutFaults, (8 * 96) / 72), [], "on paper");
    assert.equal(await page.$("[src]"), null);
    assert.deepEqual(page.requests.filter((url) => !/^data:|\.html$/.test(url)), []);
    assert.deepEqual(page.faults, []);
    await page.close();
  });
}

test("the first screen has three answers with their charts, and the rest is short until it is opened", async () => {
  const page = await open(browser, pages.report, { size: SIZES.projector });
  const bottoms = await page.$$eval(".cards svg, #choices tbody tr", (all) => all.map((each) => each.getBoundingClientRect().bottom));
  assert.ok(bottoms.slice(0, 4).every((bottom) => bottom < 720), String(bottoms));
  assert.equal((await page.$$(".cards svg")).length, 3);
  assert.equal(await page.$(".warning"), null);
  assert.ok((await page.evaluate(() => document.body.scrollHeight)) < 3000);

  await page.setViewport({ width: 360, height: 740 });
  const tooWide = await page.$$eval("#choices .table", (all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).length);
  assert.equal(tooWide, 0);
  await page.close();
});

test("the page can be read in the light and in the dark", async () => {
  for (const dark of [false, true]) {
    const page = await open(browser, pages.student, { dark });
    assert.deepEqual(await page.evaluate(contrastFaults), { faults: [], isDark: dark });
    await page.close();
  }
});

test("picking a body, a check and a food shows their counts and their curve", async () => {
  const page = await open(browser, pages.report, { hash: "#choose" });
  for (const option of ["doubly", "ask a grid", "index"]) await page.click(`.picker input[value="${option}"]`);
  const shown = await page.$$eval("[data-picks]:not([hidden])", (all) =>
    all.map((each) => ({ text: each.innerText, curves: each.querySelectorAll("polyline").length, race: each.querySelector("a").hash })));
  const { reads, writes } = results.benchmarks.find(({ name }) => name === "game/doubly-grid-index/20x20/400");
  assert.equal(shown.length, 1);
  assert.ok(shown[0].text.includes(`${(reads + writes).toLocaleString("en")} reads and writes`), shown[0].text);
  assert.match(shown[0].text, /--with doubly-grid-index/);
  assert.doesNotMatch(shown[0].text, /Race it/); // this copy has no Play page beside it
  assert.ok(shown[0].curves >= 2);
  assert.match(shown[0].race, /show=doubly-grid-index/);
  await page.close();
});

test("no two lines of a chart differ in colour alone", async () => {
  const page = await open(browser, pages.report);
  const charts = await page.$$eval(".wide svg:has(polyline)", (all) =>
    all.filter((svg) => svg.parentElement.matches(".wide")).map((svg) =>
      [...svg.querySelectorAll("polyline")].map((line) => {
        let marker = line.nextElementSibling;
        while (!marker.hasAttribute("transform")) marker = marker.nextElementSibling;
        return `${line.getAttribute("stroke-dasharray")} ${marker.getAttribute("d")}`;
      })));
  assert.ok(charts.length >= 10);
  for (const looks of charts) assert.equal(new Set(looks).size, looks.length, String(looks));
  await page.close();
});

test("a page that is sent alone still has each chart's SVG and numbers", async () => {
  const page = await open(browser, pages.student);
  const figures = await page.$$eval("[data-chart]:has(a[download])", (all) =>
    Promise.all(all.map(async (figure) => ({
      id: figure.dataset.chart,
      tips: [...figure.querySelectorAll("path title")].map((tip) => tip.textContent),
      files: Object.fromEntries(await Promise.all(
        [...figure.querySelectorAll("a")].map(async (link) => [link.download, await (await fetch(link.href)).text()]))),
    }))));
  assert.ok(figures.length >= 15);
  for (const { id, tips, files } of figures) {
    assert.equal(files[`${id}.svg`].trim(), readFileSync(join(folder, "student", `${id}.svg`), "utf8").trim());
    for (const name of tips.map((tip) => tip.slice(0, tip.lastIndexOf(" at ")))) {
      assert.ok(files[`${id}.csv`].includes(name.replaceAll('"', '""')), `${id}.csv lacks ${name}`);
    }
  }
  await page.close();
});
