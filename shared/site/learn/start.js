// Starts a page of Learn. blocks.cpp leaves an empty element for each thing that is drawn.

/** @typedef {Recording & {traces: Trace[]}} Recorded  what a race or a trace wrote: one or the other */

/** @type {Map<string, Recorded>} The scripts in recordings/ fill it. */
const RECORDINGS = new Map();

/** The place of the site's top, as this page reaches it. */
const SITE_TOP = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/** @param {HTMLElement} element @returns {Stepper | undefined} a stepper that a presenter's keys may drive */
function drawBlock(element) {
  const { kind, recording = "", settings = "" } = element.dataset;
  const recorded = RECORDINGS.get(recording);
  if (!recorded) throw new Error(`recordings/${recording}.js is missing`);
  if (kind === "stepper") return new Stepper(element, recorded, new URLSearchParams(settings));
  if (kind === "change") drawChange(element, recorded, new URLSearchParams(settings));
  if (kind === "picture") drawStill(element, recorded.traces[0], settings);
  if (kind === "predict") new Prediction(element, recorded, settings);
  return undefined;
}

addEventListener("DOMContentLoaded", () => {
  const sidebar = find(document, ".sidebar");
  const narrow = matchMedia("(width < 1000px)");
  const foldSidebar = () => find(sidebar, "details").toggleAttribute("open", !narrow.matches);
  narrow.addEventListener("change", foldSidebar);
  foldSidebar();
  new Search(find(sidebar, "[role=search]"));
  new Progress();
  markSectionInView(sidebar);

  /** @type {Map<Element, Stepper | undefined>} */
  const steppers = new Map();
  const controls = document.querySelector(".deck-controls");
  const deck = controls instanceof HTMLElement ? new Deck(controls, steppers) : undefined;
  for (const element of document.querySelectorAll(".drawn")) {
    try {
      if (element instanceof HTMLElement) steppers.set(element, drawBlock(element));
    } catch (error) {
      // The lesson's author sees the cause, and the rest of the page still works.
      html`<p role="alert">This cannot be drawn: ${error instanceof Error && error.message}</p>`.into(element);
      reportError(error);
    }
  }
  deck?.followAddress();

  // The pictures have pushed the section that the address names down the page.
  requestAnimationFrame(() => document.querySelector(":target")?.scrollIntoView());
  if (!deck) printWithAnswers();
});

function printWithAnswers() {
  /** @type {Element[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("main > details:not([open])")];
    for (const fold of opened) fold.setAttribute("open", "");
  });
  addEventListener("afterprint", () => opened.forEach((fold) => fold.removeAttribute("open")));
}
