// The small chart of a race: each structure's work per move, against the snake's length.
"use strict";

/**
 * CostPlots in shared/tui/cost_plots.hpp.
 * @typedef {{lengths: number[], means: number[][], top: number}} CostPlots
 */

class WorkChart {
  static #PLOT = { left: 36, top: 6, width: 258, height: 62 };

  element = document.createElement("figure");
  /** @type {Racer[]} */
  #lanes;

  /** @param {Racer[]} lanes */
  constructor(lanes) {
    this.#lanes = lanes;
    this.element.id = "chart";
  }

  /** @param {CostPlots} plots */
  show(plots) {
    const { left, top, width, height } = WorkChart.#PLOT;
    const { lengths, means } = plots;
    const [first, last] = [lengths[0], Math.max(lengths[lengths.length - 1] - 1, lengths[0])];
    const most = WorkChart.#roundedUp(plots.top);
    /** @type {(span: number) => number} */
    const x = (span) => left + (width * ((lengths[span] + lengths[span + 1] - 1) / 2 - first)) / Math.max(last - first, 1);
    /** @type {(mean: number) => number} */
    const y = (mean) => top + height * (1 - Math.min(mean / most, 1));
    /** A point that is too high for the scale is an arrowhead. @type {(lane: number[]) => string[]} */
    const line = (lane) => lane.map((mean, i) =>
      `${i ? "L" : "M"}${x(i).toFixed(1)},${y(mean).toFixed(1)}${mean > most ? "m-3,0l3,-5l3,5m-3,0" : "h0"}`);
    /** @type {(count: number) => string} */
    const short = (count) => (count < 1e4 ? String(Math.round(count)) : `${Math.round(count / 1e3)}k`);
    const bottom = top + height;

    html`<figcaption>Reads and writes per move, with food</figcaption>
      <svg viewBox="0 0 300 84" role="img" aria-label="One line for each structure, from length ${first} to ${last}">
        <path class="axes" d="M${left},${top}v${height}h${width}"/>
        ${lengths.length === 1
          ? html`<text class="middle" x="${left + width / 2}" y="${top + height / 2}">Lines start at the first meal.</text>`
          : html`<text class="end" x="${left - 4}" y="${top + 8}">${short(most)}</text>
            <text class="end" x="${left + width}" y="${bottom + 13}">${last > first && last}</text>`}
        <text class="end" x="${left - 4}" y="${bottom}">0</text>
        <text x="${left}" y="${bottom + 13}">${first}</text>
        <text class="middle" x="${left + width / 2}" y="${bottom + 13}">length</text>
        ${means.map((lane, i) => this.#lanes[i].tracked && html`<path class="work" data-work="${i}" d="${line(lane)}"/>`)}
      </svg>
      <ul>${this.#lanes.map(({ name, tracked }, i) => html`<li data-work="${i}">
        <svg viewBox="0 0 16 4" aria-hidden="true"><path class="work" d="M1,2h14"/></svg>
        ${name} <b>${tracked ? means[i].slice(-1).map(short) : "not tracked"}</b></li>`)}</ul>`.patch(this.element);
  }

  /** 73 becomes 75, and 230 becomes 250. @param {number} number */
  static #roundedUp(number) {
    const step = Math.max(10 ** Math.floor(Math.log10(number / 2)) / (number < 10 ? 1 : 2), 1);
    return Math.ceil(number / step) * step;
  }
}
