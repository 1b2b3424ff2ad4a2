// The one way in which tests drive a browser: Puppeteer, with the Chromium or Firefox on PATH.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

export const SIZES = {
  projector: { width: 1280, height: 720 },
  laptop: { width: 1440, height: 900 },
  phone: { width: 360, height: 740, isMobile: true, hasTouch: true },
};

const PROGRAMS = {
  chrome: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};
const SKIPPED = 77;

/** Ends the test file as skipped. In CI, where nothing may be skipped, it fails instead. */
function skip(reason) {
  console.log(`Skipped: ${reason}`);
  process.exit(process.env.SNAKE_NEED_BROWSERS ? 1 : SKIPPED);
}

/** Starts "chrome" or "firefox". The caller closes it. */
export async function launch(browser = "chrome") {
  const executablePath = PROGRAMS[browser]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  const tools = new URL("../../.ci/web/", import.meta.url);
  if (!executablePath) skip(`${PROGRAMS[browser][0]} is not installed`);
  if (!existsSync(new URL("node_modules/puppeteer-core", tools))) {
    skip("run .ci/lint-web --install to get Puppeteer");
  }
  const puppeteer = createRequire(tools)("puppeteer-core");
  const chromeFlags = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) chromeFlags.push("--no-sandbox");
  const args = browser === "chrome" ? chromeFlags : [];
  // Without a UTF-8 locale, Chromium cannot open a file whose name is not ASCII.
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  const started = await puppeteer.launch({ browser, executablePath, args, env, timeout: 120_000 });
  // A file that throws before its first test never reaches its own close().
  process.once("uncaughtExceptionMonitor", () => started.process().kill());
  return started;
}

/**
 * Opens a file or an address in a new tab. `page.faults` collects the errors of its scripts, and
 * `page.requests` every address that it asks for.
 */
export async function open(browser, place, { size = SIZES.laptop, dark = false, hash = "" } = {}) {
  const page = await browser.newPage();
  page.faults = [];
  page.requests = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("request", (request) => page.requests.push(request.url()));
  page.setDefaultTimeout(120_000);
  await page.setViewport(size);
  if (dark) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.goto((/^(https?|file):/.test(place) ? place : pathToFileURL(place).href) + hash);
  return page;
}
