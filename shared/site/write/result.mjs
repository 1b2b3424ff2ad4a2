// Shows a report. Every mark and every sentence about the code comes from the checker.
import { download } from "./carrying.mjs";
import { chartOf } from "./chart.mjs";

/**
 * @typedef {import("./checker.mjs").Report} Report
 * @typedef {import("./checker.mjs").Finding} Finding
 */

/** What to mark in the editor. Our sentence comes before the compiler's. @param {Report} report */
export function remarksOf(report) {
  /** @type {import("./editor.mjs").Remark[]} */
  const remarks = [report.build, report.structure, ...report.parts]
    .filter((finding) => !finding.passed && finding.summary)
    .map(({ line, summary }) => ({ line, severity: "error", message: summary }));
  for (const [, line, kind, message] of report.output.matchAll(/^student\/snake\.cpp:(\d+):\d+: (?:fatal )?(error|warning): (.*)/gm)) {
    if (!message.includes("SNAKE: ")) remarks.push({ line: Number(line), severity: kind === "error" ? "error" : "warning", message });
  }
  return remarks;
}

/** @param {string} heading @param {Finding} finding @param {number} index in the report's parts */
function sectionOf(heading, { name, detail, line, game, gameFile }, index = -1) {
  return detail && html`<h3>${heading}${line > 0 && html`<button data-line="${line}">Go to line ${line}</button>`}
    ${gameFile && html`<button data-see="${name}">See it</button>`}</h3>
    <pre tabindex="0">${detail}</pre>
    ${game && html`<div class="view game" data-part="${index}">
      <div class="board"></div>
      <div class="tools">
        <button data-step="-1">Back</button>
        <input type="range" aria-label="The move" min="0" max="${game.moments.length - 1}" value="${game.moments.length - 1}">
        <button data-step="1">Step</button>
        <button data-save>Save the game</button>
      </div>
      <p aria-live="polite"></p>
    </div>`}`;
}

/** @param {HTMLElement} element @param {Finding} finding */
function startBoard(element, { name, game, gameFile }) {
  if (!game) return;
  const board = new Board(find(element, ".board"), game);
  const slider = /** @type {HTMLInputElement} */ (find(element, "input"));
  const show = () => {
    const [move, last] = [slider.valueAsNumber, game.moments.length - 1].map((index) => game.first + index);
    board.show(game.moments[slider.valueAsNumber]);
    find(element, "p").textContent = `${move === 0 ? "The start" : `Move ${move} of ${last}`}, as it should be.`;
  };
  slider.oninput = show;
  for (const button of element.querySelectorAll("button")) {
    button.onclick = () => {
      if (!button.dataset.step) return download(`${name}.snake`, gameFile);
      slider.stepUp(Number(button.dataset.step));
      show();
    };
  }
  new ResizeObserver(() => board.element.clientWidth > 0 && show()).observe(board.element);
}

/** @param {HTMLElement} element @param {Report} report */
export function showReport(element, { build, structure, parts, score, notes, costs }) {
  const cost = parts.find((part) => part.name === "cost");
  const rows = parts.filter((part) => part !== cost || !cost.passed).map((part) => html`<tr>
    <th scope="row">${part.name}</th>
    <td class="marks">${part !== cost && `${part.score} of ${part.weight}`}</td>
    <td class="${part.passed ? "passed" : "failed"}">${part.result}${part.remark}</td></tr>`);
  element.innerHTML = html`<h2>${!build.passed ? `No mark yet: ${build.result}` : score ? `Score: ${score}` : "No mark"}</h2>
    ${parts.length > 0 && html`<table><thead><tr><th>Part</th><th>Marks</th><th>Result</th></tr></thead><tbody>${rows}</tbody></table>`}
    ${notes && html`<p>${notes}</p>`}
    ${sectionOf(build.passed ? "Warnings" : "What went wrong", build)}
    ${sectionOf("Not the structure asked for", structure)}
    ${parts.map((part, index) => part !== cost && sectionOf(`${part.name}: ${part.result}`, part, index))}
    ${costs.length > 0 && html`<h3>Work per call, against the snake's length</h3>
      <div class="charts">${costs.map((one) => chartOf(one, costs))}</div>`}
    ${cost && sectionOf("Cost", cost, parts.indexOf(cost))}`.text;
  for (const game of element.querySelectorAll(".game")) {
    if (game instanceof HTMLElement) startBoard(game, parts[Number(game.dataset.part)]);
  }
  element.scrollTop = 0;
}
