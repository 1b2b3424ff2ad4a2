// The one renderer of memory, for a race, a trace and live play.

/** The room that an element has. Its CSS says whether its height is fixed, and how small text may get.
 * @typedef {{width: number, height: number, smallest: number, largest: number}} Room */

/**
 * One part of a picture. It cannot be narrower than `leastWidth`, and has no use for more than `fullWidth`.
 * @typedef {{leastWidth: number, fullWidth: number, heightAt: (width: number) => number,
 *   draw: (top: number, width: number) => void}} Layout
 */

/** @param {HTMLElement} element @returns {Room} */
function roomIn(element) {
  const style = getComputedStyle(element);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const setting = (/** @type {string} */ name) => Number(style.getPropertyValue(name));
  const { width, height } = element.getBoundingClientRect();
  return {
    width: Math.floor(width),
    height: setting("--fixed-height") ? Math.floor(height) : Infinity,
    smallest: (setting("--smallest-text") / 20) * rem,
    largest: (setting("--largest-text") / 20) * rem,
  };
}

/** The parts of a picture from top to bottom, without its grids. @param {Drawing} drawing @param {Room} room @param {NodePlan} plan */
function layoutsOf(drawing, room, plan) {
  const { objects } = drawing.memory;
  const has = (/** @type {string} */ shape) => [...plan.kinds.values()].some((kind) => kind.shape === shape);
  const arrays = Object.keys(objects).filter((label) => objects[label].slots);
  const rows = arrays.filter((label) => !plan.columns.has(label));
  /** @type {Layout[]} */
  const layouts = [];
  if (plan.labels.length > 0) {
    /** @type {("roomy" | "tight" | "narrow")[]} */
    const fits = drawing.counted ? ["tight"] : ["roomy", "tight", "narrow"];
    const width = room.width / room.smallest;
    const choices = fits.map((fit) => new NodeLayout(drawing, plan, fit));
    layouts.push(choices.find(({ fullWidth }) => fullWidth <= width) ?? choices.sort((a, b) => a.heightAt(width) - b.heightAt(width))[0]);
  }
  if (has("tree")) layouts.push(new TreeLayout(drawing, plan));
  layouts.push(...arrays.filter((label) => plan.columns.has(label)).map((label) => new TableLayout(drawing, plan, label)));
  if (has("chain")) layouts.push(new TableLayout(drawing, plan));
  return [...layouts, ...rows.map((label, i) => (drawing.options.ring && i === 0 && objects[label].length
    ? new RingLayout(drawing, label) : new SlotLayout(drawing, label, { isPointedAt: drawing.counted || plan.pointedAt.has(label) })))];
}

/**
 * Finds the largest size that fits. Rows of nodes or slots wrap rather than become too small to read.
 * @param {Drawing} drawing @param {Room} room @param {NodePlan} plan
 */
function fitMemory(drawing, room, plan) {
  const { objects } = drawing.memory;
  const rows = layoutsOf(drawing, room, plan);
  const grids = Object.keys(objects).filter((label) => objects[label].rows).map((label) => new TileLayout(drawing, label));
  const gridWidth = Math.max(0, ...grids.map(({ width }) => width));
  const gridHeight = grids.reduce((sum, { height }) => sum + height, 0);
  const rowWidth = Math.max(0, ...rows.map(({ fullWidth }) => fullWidth));
  const leastWidth = Math.max(0, ...rows.map((row) => row.leastWidth));
  const arrange = (/** @type {number} */ width) => {
    const gridsBeside = width - gridWidth >= Math.max(Math.min(rowWidth, 420), leastWidth) - 0.5;
    const rest = gridsBeside ? width - gridWidth : width;
    const rowHeight = rows.reduce((sum, row) => sum + row.heightAt(rest), 0);
    return { gridsBeside, rest, height: gridsBeside ? Math.max(rowHeight, gridHeight) : rowHeight + gridHeight };
  };

  const fullWidth = rowWidth + gridWidth;
  const unwrapped = Math.min(room.largest, room.width / fullWidth, room.height / arrange(fullWidth).height);
  const fits = (/** @type {number} */ scale) =>
    leastWidth * scale <= room.width && arrange(room.width / scale).height * scale <= room.height;
  let wrapped = room.height === Infinity ? room.smallest : room.largest;
  while (wrapped > room.smallest && !fits(wrapped)) wrapped = Math.max(wrapped - 0.02, room.smallest);
  const keepsOneRow = rows.length === 0 || unwrapped >= Math.max(room.smallest, 0.8 * wrapped);
  // What cannot wrap is made smaller. If that would be too small to read, it scrolls.
  const scale = keepsOneRow ? Math.max(unwrapped, 0.1) : Math.max(Math.min(wrapped, Math.max(room.width, 1) / leastWidth), 0.8 * room.smallest);
  const width = Math.max(Math.max(room.width, 1) / scale, leastWidth);
  return { rows, grids, scale, width, ...arrange(width) };
}

/**
 * @param {Drawing} drawing
 * @param {Room} room
 * @param {NodePlan} [plan]  without one, the nodes of a row are drawn in the order in which they are given
 */
function drawMemory(drawing, room, plan = new NodePlan([drawing.memory], Object.keys(drawing.memory.objects))) {
  const { rows, grids, scale, width, gridsBeside, rest, height } = fitMemory(drawing, room, plan);
  let top = 0;
  for (const row of rows) {
    row.draw(top, rest);
    top += row.heightAt(rest);
  }
  if (gridsBeside) top = 0;
  for (const grid of grids) {
    grid.draw(gridsBeside && rows.length > 0 ? rest : 0, top);
    top += grid.height;
  }
  return drawing.finish(width, height, scale);
}
