// The one renderer of memory, for a race, a trace and live play.

/** The room that an element has. Its CSS says whether its height is fixed, and how small text may get.
 * @typedef {{width: number, height: number, smallest: number, largest: number}} Room */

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

/**
 * Draws memory as large as fits. Rows of nodes or slots wrap rather than become too small to read.
 * @param {Drawing} drawing
 * @param {Room} room
 * @param {NodePlan} [plan]  without one, the nodes are drawn in the order in which they are given
 */
function drawMemory(drawing, room, plan) {
  const { objects } = drawing.memory;
  const having = (/** @type {keyof MemoryObject} */ part) => Object.keys(objects).filter((label) => objects[label][part]);
  plan ??= NodeLayout.plan([drawing.memory], having("fields"));
  /** @type {(NodeLayout | SlotLayout)[]} */
  const rows = having("slots").map((label) => new SlotLayout(drawing, label));
  if (plan.labels.length > 0) rows.unshift(new NodeLayout(drawing, plan));
  const grids = having("rows").map((label) => new TileLayout(drawing, label));

  const gridWidth = Math.max(0, ...grids.map(({ width }) => width));
  const gridHeight = grids.reduce((sum, { height }) => sum + height, 0);
  const rowWidth = Math.max(0, ...rows.map(({ fullWidth }) => fullWidth));
  const arrange = (/** @type {number} */ width) => {
    const gridsBeside = width - gridWidth >= Math.min(rowWidth, 420) - 0.5;
    const rest = gridsBeside ? width - gridWidth : width;
    const rowHeight = rows.reduce((sum, row) => sum + row.heightAt(rest), 0);
    return { gridsBeside, rest, height: gridsBeside ? Math.max(rowHeight, gridHeight) : rowHeight + gridHeight };
  };

  const fullWidth = rowWidth + gridWidth;
  const unwrapped = Math.min(room.largest, room.width / fullWidth, room.height / arrange(fullWidth).height);
  let wrapped = room.height === Infinity ? room.smallest : room.largest;
  while (wrapped > room.smallest && arrange(room.width / wrapped).height * wrapped > room.height) wrapped -= 0.02;
  const overflows = wrapped < room.smallest;
  const keepsOneRow = rows.length === 0 || unwrapped >= (overflows ? 0.85 * room.smallest : Math.max(room.smallest, 0.8 * wrapped));
  const scale = keepsOneRow ? Math.max(unwrapped, 0.1) : Math.max(wrapped, room.smallest);

  const width = Math.max(room.width, 1) / scale;
  const { gridsBeside, rest, height } = arrange(width);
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
