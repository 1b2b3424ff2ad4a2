// Lines up two versions of some code: their steps in time, and their lines on the page.

/**
 * The pairs of indices of a longest common subsequence. Lists that are too long for that pair up in order.
 * @param {string[]} first @param {string[]} second
 */
function matchesIn(first, second) {
  const width = second.length + 1;
  if (first.length * width > 4e6) return first.slice(0, second.length).map((_, i) => [i, i]);
  const longest = new Uint16Array((first.length + 1) * width);
  for (let i = first.length - 1; i >= 0; --i) {
    for (let j = second.length - 1; j >= 0; --j) {
      const at = i * width + j;
      longest[at] = first[i] === second[j] ? longest[at + width + 1] + 1 : Math.max(longest[at + width], longest[at + 1]);
    }
  }
  const pairs = [];
  for (let [i, j] = [0, 0]; i < first.length && j < second.length;) {
    if (first[i] === second[j]) pairs.push([i++, j++]);
    else if (longest[(i + 1) * width + j] >= longest[i * width + j + 1]) ++i;
    else ++j;
  }
  return pairs;
}

/** A line without its comment and its spaces. @param {string} text */
function codeIn(text = "") {
  return text.replace(/\/\/.*|\s/g, "");
}

/**
 * Each frame is a step of every trace. Two traces start each call together and run matching lines
 * together. Between those, the one with fewer lines waits.
 * @param {Trace[]} traces
 */
function framesOf(traces) {
  if (traces.length === 1) return traces[0].steps.length > 0 ? traces[0].steps.map((_, i) => [i]) : [[0]];
  const [left, right] = traces.map(({ steps, sources }) => {
    const lines = sources.map(({ text }) => text.split("\n"));
    /** @type {{name: string, start: number, lines: string[]}[]} */
    const calls = [];
    steps.forEach(({ move, call, file, line, returned }, start) => {
      if (calls.at(-1)?.name !== `${move} ${call}`) calls.push({ name: `${move} ${call}`, start, lines: [] });
      calls[calls.length - 1].lines.push(returned ? "returned" : codeIn(lines[file]?.[line - 1]));
    });
    return calls;
  });
  const lengths = traces.map(({ steps }) => steps.length);
  /** @type {number[][]} */
  const frames = [];
  let next = [0, 0];
  /** Runs both up to these steps. One that is there first waits at that line, or before a call at its last. */
  const runUpTo = (/** @type {number[]} */ ends, /** @type {boolean} */ isCall) => {
    while (next.some((step, i) => step < ends[i])) {
      frames.push(next.map((step, i) => (step < ends[i] || !isCall ? step : Math.max(step - 1, 0))));
      next = next.map((step, i) => Math.min(step + 1, ends[i]));
    }
  };
  for (const [a, b] of matchesIn(left.map(({ name }) => name), right.map(({ name }) => name))) {
    const calls = [left[a], right[b]];
    runUpTo(calls.map(({ start }) => start), true);
    for (const pair of matchesIn(calls[0].lines, calls[1].lines)) {
      const steps = pair.map((index, i) => calls[i].start + index);
      runUpTo(steps, false);
      runUpTo(steps.map((step) => step + 1), false);
    }
    runUpTo(calls.map(({ start, lines }) => start + lines.length), true);
  }
  runUpTo(lengths, true);
  return frames.length > 0 ? frames : [[0, 0]];
}

/** Puts the matching lines of two listings level with each other, and marks the others. @param {HTMLElement[]} listings */
function lineUp(listings) {
  const sides = listings.map((listing) => [...listing.querySelectorAll("div")]);
  const [first, second] = sides.map((lines) => lines.map((line) => codeIn(line.querySelector("code")?.textContent ?? "")));
  const pairs = matchesIn(first, second).filter(([i]) => first[i] !== "");
  // Two functions that share only their braces are not versions of each other.
  const areAlike = pairs.filter(([i]) => /\w/.test(first[i])).length > 0;
  sides.forEach((lines, side) => lines.forEach((line, i) => {
    line.style.marginTop = "";
    line.classList.toggle("differs", areAlike && [first, second][side][i] !== "" && !pairs.some((pair) => pair[side] === i));
  }));
  for (const pair of areAlike ? pairs : []) {
    const [a, b] = pair.map((index, side) => sides[side][index]);
    const lower = b.offsetTop - a.offsetTop;
    if (lower !== 0) (lower > 0 ? a : b).style.marginTop = `${Math.abs(lower)}px`;
  }
}
