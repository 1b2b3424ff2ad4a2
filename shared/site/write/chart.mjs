// One operation's work against the snake's length, on logarithmic axes.

/** @typedef {import("./checker.mjs").Cost} Cost */

const [LEFT, RIGHT, TOP, BOTTOM] = [70, 222, 8, 108];

/** @param {Cost} cost @param {Cost[]} all they share their axes, so that a steeper line is a faster growth */
export function chartOf({ name, growth, bound, meetsBound, points, limit }, all) {
  const everyPoint = all.flatMap((cost) => cost.points);
  const lengths = everyPoint.map(([length]) => length);
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const powers = Math.max(Math.ceil(Math.log10(Math.max(...everyPoint.map(([, work]) => work)))), 3);
  /** @type {(length: number) => number} */
  const x = (length) => LEFT + ((RIGHT - LEFT) * Math.log(length / shortest)) / Math.log(longest / shortest);
  /** @type {(work: number) => number} */
  const y = (work) => BOTTOM - ((BOTTOM - TOP) * Math.log10(Math.max(work, 1))) / powers;
  /** @type {(list: [number, number][]) => string} */
  const line = (list) => list.map(([length, work]) => `${x(length)},${y(work)}`).join(" ");
  const number = (/** @type {number} */ value) => Markup.NUMBERS.format(Math.round(value));
  const rules = Array.from({ length: powers + 1 }, (_, power) => 10 ** power);
  const words = points.map(([length, work]) => `${number(work)} at a length of ${number(length)}`).join("; ");
  return html`<figure>
    <figcaption><b>${name}</b> is ${growth}. ${bound && `Dashed: the bound, ${bound}.`}</figcaption>
    <svg viewBox="0 0 245 128" role="img" aria-label="The work of ${name}: ${words}" class="${meetsBound ? "passed" : "failed"}">
      ${rules.map((work) => html`<path class="rule" d="M${LEFT},${y(work)}H${RIGHT}"/>
        <text x="${LEFT - 6}" y="${y(work) + 4}" text-anchor="end">${number(work)}</text>`)}
      ${[shortest, 1024, longest].filter((length) => length <= longest).map((length) =>
        html`<text x="${x(length)}" y="${BOTTOM + 15}" text-anchor="middle">${number(length)}</text>`)}
      <polyline points="${line(points)}"/>
      ${points.map(([length, work]) => html`<circle cx="${x(length)}" cy="${y(work)}" r="3"/>`)}
      <polyline class="limit" points="${line(limit)}"/>
    </svg></figure>`;
}
