// The pictures that stand still.

/** Draws now, and again whenever the element's width changes. @param {HTMLElement} element @param {() => void} draw */
function keepDrawn(element, draw) {
  draw();
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(element);
}

/**
 * One variant's memory before and after a move of a race. Without `show`, it is the board.
 * @param {HTMLElement} element @param {Recording} recording @param {URLSearchParams} settings
 */
function drawChange(element, recording, settings) {
  const move = Number(settings.get("move"));
  const lane = recording.race.lanes.findIndex(({ name }) => name === settings.get("show"));
  element.classList.add("view", "change");
  element.classList.toggle("boards", lane < 0);
  html`${["Before", "After"].map((word) => html`<figure>
    <figcaption><b>${word} move ${move}</b>${word === "After" && lane >= 0 &&
      html` <span><b class="sample read">R</b> read</span> <span><b class="sample written">W</b> written</span>`}</figcaption>
    <div class="${lane < 0 ? "board" : "picture"}"></div></figure>`)}`.into(element);

  [...element.querySelectorAll("figure")].forEach((figure, isAfter) => {
    const index = move - 1 + isAfter;
    const room = find(figure, "div");
    if (lane < 0) {
      const board = new Board(room, recording.race.board);
      const { trail, length } = recording.frames[index];
      const food = recording.food.filter(([, , from, to = Infinity]) => from <= index && index < to);
      return keepDrawn(room, () => board.show({ snake: recording.trail.slice(trail - length, trail).reverse(), food: food.map(([x, y]) => [x, y]) }));
    }
    const { memory } = recording.frames[index].lanes[lane];
    const accesses = new Map(Object.entries(isAfter ? memory.touched ?? {} : {}).map(([path, counts]) =>
      [path, { reads: counts[0] + counts[2] + counts[4], writes: counts[1] + counts[3] + counts[5] }]));
    keepDrawn(room, () => drawMemory(new Drawing(memory, accesses, true), roomIn(room)).into(room));
  });
}

/**
 * Memory just before the first run of the line that contains `text`. The text may instead be
 * "move=9", for the start of that move, with "&layout=ring" to draw the array as a ring.
 * @param {HTMLElement} element @param {Trace} packed @param {string} text
 */
function drawStill(element, packed, text) {
  const trace = RecordedTraces.unpack(packed);
  const settings = new URLSearchParams(/^(move|layout)=/.test(text) ? text : "");
  const step = trace.steps.find((each) => !each.returned &&
    (settings.has("move") ? each.move === Number(settings.get("move")) : lineOf(trace, each).includes(text)));
  if (!step) throw new Error(`the trace of ${trace.variant} runs no line with "${text}"`);
  element.classList.add("view", "still");
  html`<div class="picture"></div>`.into(element);
  const room = find(element, ".picture");
  const plan = new NodePlan([step], trace.order.filter((label) => label in step.objects));
  const options = { ring: settings.get("layout") === "ring" };
  keepDrawn(room, () => drawMemory(new Drawing(step, new Map(), false, options), roomIn(room), plan).into(room));
}
