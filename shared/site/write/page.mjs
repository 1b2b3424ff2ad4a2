// Write's page: which code is in the editor, and what each button does.
import { codeInFile, codeInLink, download, packForLink } from "./carrying.mjs";
import { Editor } from "./editor.mjs";
import { play } from "./playing.mjs";
import { remarksOf, showReport } from "./result.mjs";
import { gamesIn, see } from "./seeing.mjs";
import { Work } from "./work.mjs";
import { Stopped, Workshop } from "./workshop.mjs";

const part = (/** @type {string} */ id) => find(document, `#${id}`);
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (part(id));
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (part(id));
const { exercises, examples } = WRITE_DATA;
const CANNOT_CHECK = location.protocol === "file:"
  ? "A browser cannot start the compiler from a file on disk. To check code, serve the site: ./run site --serve"
  : "";

let exercise = exercises[0];
let work = new Work(exercise.name);
let isVisiting = false; // the editor shows an example or a link's code, which is not saved until it is edited
let isBusy = false;
/** @type {import("./checker.mjs").Report | undefined} */
let lastReport;

const editor = new Editor(part("editor"), () => {
  if (isVisiting && work.code !== undefined) tell("This code is now your work. What you had before is under Start from.");
  else if (isVisiting) tell("");
  save(isVisiting);
});

const workshop = new Workshop((done, whole) => {
  Object.assign(part("progress"), { hidden: done >= whole, max: whole, value: done });
  setStatus(done < whole ? `Fetching the compiler, once only: ${Math.round(whole / 1e6)} MB.` : isBusy ? "Compiling." : "Ready.");
});
workshop.onTesting = () => setStatus("Testing.");

/** @param {string} text */
function setStatus(text) {
  if (part("status").textContent !== text) part("status").textContent = text;
}

/** @param {string} text @param {string} label of a button that offers `action` @param {() => void} action */
function tell(text, label = "", action = () => {}) {
  part("message").hidden = text === "";
  find(part("message"), "span").textContent = text;
  Object.assign(find(part("message"), "button"), { hidden: label === "", textContent: label, onclick: action });
}

/** What lasts is always shown. @param {unknown} error what has just gone wrong */
function warn(error = "") {
  const refused = work.isRefused ? "This browser does not store your work. Download it before you leave." : "";
  const text = [error instanceof Error ? error.message : error, refused, CANNOT_CHECK].join(" ").trim();
  Object.assign(part("warning"), { hidden: text === "", textContent: text });
}

/** @param {boolean} keepsOld */
function save(keepsOld) {
  isVisiting = false;
  if (work.save(editor.code, keepsOld)) tell("Another tab had changed this exercise too. Its code is under Start from.");
  warn();
}

/** @param {"sheet" | "result"} shown */
function showPane(shown) {
  for (const pane of ["sheet", "result"]) {
    part(pane).hidden = pane !== shown;
    part(`show-${pane}`).setAttribute("aria-pressed", String(pane === shown));
  }
}

/** A result is only ever shown for the code that it is about. @param {string} code */
function showCode(code) {
  if (isBusy) workshop.stop();
  lastReport = undefined;
  if (/^Score|^No mark/.test(part("status").textContent ?? "")) setStatus("Ready.");
  editor.show(code);
  part("result").innerHTML = "<p>Press Check to compile your code and test it.</p>";
}

function showOwnWork() {
  isVisiting = false;
  work.read();
  showCode(work.code ?? exercise.starter);
  tell("");
}

/** @param {string} code @param {string} name */
function visit(code, name) {
  isVisiting = true;
  showCode(code);
  tell(`This is ${name}. It runs only when you press Check. Your own work is kept.`, "Back to my work", showOwnWork);
}

/** @param {string} code @param {string} news */
function replaceWork(code, news) {
  const before = work.code ?? exercise.starter;
  showCode(code);
  tell(news, "Undo", () => replaceWork(before, "Your code is back."));
  save(true);
}

/** @type {Map<string, Work>} if storage is refused, these are all that there is */
const works = new Map();

/** @param {import("./checker.mjs").Exercise} next */
function openExercise(next) {
  exercise = next;
  work = works.get(next.name) ?? new Work(next.name);
  works.set(next.name, work);
  input("exercise").value = next.name;
  part("sheet").innerHTML = next.sheet;
  for (const link of part("sheet").querySelectorAll("a")) link.target = link.getAttribute("href")?.startsWith("#") ? "" : "_blank";
  history.replaceState(null, "", `#exercise=${encodeURIComponent(next.name)}`);
  showPane("sheet");
  showOwnWork();
  warn();
}

/** @param {string} path in the site */
async function codeInSite(path) {
  const known = examples.find((example) => example.path === path);
  if (known) return known.code;
  const response = /^\w[\w-]*(\/\w[\w-]*)*\.cpp$/.test(path) && (await fetch(path).catch(() => undefined));
  if (!response || !response.ok) throw new Error(`This site has no code at ${path}.`);
  return response.text();
}

async function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [packed, path] = [asked.get("code"), asked.get("file")];
  const starterOf = path?.match(/^docs\/exercises\/([^/]+)\/starter\.cpp$/)?.[1];
  const name = asked.get("exercise") ?? starterOf ?? (path ? exercises.at(-1)?.name : undefined);
  if (name === undefined && packed === null && works.size > 0) return; // a link to a heading of the sheet
  const named = exercises.find((one) => one.name === name);
  openExercise(named ?? exercise);
  try {
    if (packed !== null) visit(await codeInLink(packed), "code from a link");
    else if (path && !starterOf) visit(await codeInSite(path), path);
    if (name !== undefined && !named) throw new Error(`This site has no exercise named ${name}.`);
  } catch (error) {
    warn(error);
  }
}

/** One at a time, and Stop ends it. @param {(code: string) => Promise<string>} job gives the status to show */
async function runJob(job) {
  if (isBusy || CANNOT_CHECK || document.querySelector("dialog[open]")) return;
  isBusy = true;
  input("stop").disabled = false;
  warn();
  setStatus("Compiling.");
  try {
    setStatus(await job(editor.code));
  } catch (error) {
    setStatus(error instanceof Stopped ? "Stopped." : "");
    if (!(error instanceof Stopped)) warn(error);
  }
  isBusy = false;
  if (document.activeElement === part("stop")) part("check").focus();
  input("stop").disabled = true;
}

/** @param {string} code */
async function check(code) {
  const report = await workshop.run("check", code, exercise);
  lastReport = report;
  showPane("result");
  showReport(part("result"), report);
  editor.mark(editor.code === code ? remarksOf(report) : []);
  return `${find(part("result"), "h2").textContent}.`;
}

/** Code that does not compile is checked, which says why. @param {(code: string) => Promise<void>} show */
function buildAndShow(show) {
  runJob(async (code) => {
    if (!(await workshop.run("build", code, exercise))) {
      const status = await check(code);
      if (lastReport?.build.passed) warn("Play and See it cannot read one of the types in this code. Check is not affected.");
      return status;
    }
    setStatus("Running.");
    await show(code);
    return "Ready.";
  });
}

/** @param {string} name of the part whose failing game comes first */
function seeIt(name) {
  buildAndShow((code) => see(dialog("see-dialog"), workshop, code, gamesIn(lastReport), name));
}

function offerStarts() {
  work.read();
  const earlier = work.earlier.map(({ code, time }) => ({
    group: "Your earlier work",
    name: `${new Date(time).toLocaleString()}, ${Markup.count(code.split("\n").length, "line")}`,
    open: () => replaceWork(code, "This is your earlier work."),
  }));
  const starts = [...earlier, ...examples.map(({ group, name, path, code }) => ({ group, name, open: () => visit(code, path) }))];
  html`${[...new Set(starts.map((start) => start.group))].map((group) => html`<h3>${group}</h3><div class="tools">
    ${starts.map((start, i) => start.group === group && html`<button value="${i}">${start.name}</button>`)}</div>`)}`.into(part("starts"));
  part("starts").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    dialog("start-dialog").close();
    starts[Number(target.value)].open();
  };
  dialog("start-dialog").showModal();
}

async function offerLink() {
  const hash = new URLSearchParams({ exercise: exercise.name, code: await packForLink(editor.code) });
  input("link").value = new URL(`#${hash}`, location.href).href;
  part("link-note").textContent = "";
  dialog("share-dialog").showModal();
  input("link").select();
}

html`${exercises.map(({ name, title }) => html`<option value="${name}">${title}</option>`)}`.into(part("exercise"));
part("exercise").onchange = () => openExercise(exercises.find(({ name }) => name === input("exercise").value) ?? exercise);
part("check").onclick = () => runJob(check);
part("play").onclick = () => buildAndShow(() => play(dialog("play-dialog"), workshop));
part("see").onclick = () => seeIt("");
part("stop").onclick = () => workshop.stop();
part("start").onclick = offerStarts;
part("reset").onclick = () => replaceWork(exercise.starter, "This is the starter again.");
part("open").onclick = () => part("file").click();
part("file").onchange = () => {
  const file = input("file").files?.[0];
  if (file) codeInFile(file).then((code) => replaceWork(code, `This is ${file.name}.`), warn);
  input("file").value = "";
};
part("download").onclick = () => download("snake.cpp", editor.code);
part("share").onclick = offerLink;
part("copy").onclick = async () => {
  input("link").select();
  const isCopied = await navigator.clipboard?.writeText(input("link").value).then(() => true, () => false);
  part("link-note").textContent = isCopied ? "Copied." : "Press Ctrl+C to copy it.";
};
part("show-sheet").onclick = () => showPane("sheet");
part("show-result").onclick = () => showPane("result");
part("result").onclick = ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.line) editor.goTo(Number(target.dataset.line));
  if (target instanceof HTMLElement && target.dataset.see) seeIt(target.dataset.see);
};
for (const button of document.querySelectorAll("dialog .close")) button.addEventListener("click", () => button.closest("dialog")?.close());
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  runJob(check);
});
addEventListener("hashchange", followAddress);
addEventListener("storage", ({ key }) => {
  if (key !== work.key || isVisiting || !work.read()) return;
  showOwnWork();
  tell("Another tab has changed this exercise. This tab now shows the same code.");
});
addEventListener("beforeunload", (event) => {
  if ([...works.values()].some((one) => one.isRefused && one.code !== undefined)) event.preventDefault();
});

setStatus("");
followAddress();
for (const id of ["check", "play", "see"]) input(id).disabled = CANNOT_CHECK !== "";
if (!CANNOT_CHECK) {
  workshop.prepare().then(() => isBusy || setStatus("Ready."), warn);
  navigator.serviceWorker?.register("write-offline.js", { scope: "write" }).catch(() => {}); // it then needs the network
}
