// The geometry of arrows: whether a line crosses a box, and a way round the boxes if it does.

class Routes {
  /** How far an arrow keeps from a box. */
  static CLEARANCE = 7;
  static COST_OF_A_BEND = 30;

  /** @param {Box} a @param {Box} b */
  static overlap(a, b, margin = 0) {
    return a.x < b.x + b.width + margin && b.x < a.x + a.width + margin &&
      a.y < b.y + b.height + margin && b.y < a.y + a.height + margin;
  }

  /** Whether the line through the points enters the box. To touch its edge is not to enter. @param {number[][]} points @param {Box} box */
  static crosses(points, { x, y, width, height }) {
    return points.slice(1).some((end, i) => {
      let [enters, leaves] = [0, 1];
      [[x + 1, x + width - 1], [y + 1, y + height - 1]].forEach(([low, high], axis) => {
        const [from, step] = [points[i][axis], end[axis] - points[i][axis] || 1e-9];
        const shares = [(low - from) / step, (high - from) / step];
        [enters, leaves] = [Math.max(enters, Math.min(...shares)), Math.min(leaves, Math.max(...shares))];
      });
      return enters < leaves;
    });
  }

  /** The middles of a box's top, bottom, left and right sides. @param {Box} box @returns {Port[]} */
  static portsOf({ x, y, width, height }) {
    return [[x + width / 2, y, 0, -1], [x + width / 2, y + height, 0, 1], [x, y + height / 2, -1, 0], [x + width, y + height / 2, 1, 0]];
  }

  /**
   * The shortest way from box to box with only right angles, or undefined if there is none.
   * @param {Box} from @param {Box} to @param {Box[]} obstacles
   * @param {number[][][]} arrows  it keeps off these where it can
   */
  static around(from, to, obstacles, arrows) {
    const gap = Routes.CLEARANCE;
    const [starts, tips] = [from, to].map(Routes.portsOf);
    const outside = (/** @type {Port} */ [x, y, dx, dy]) => [x + dx * gap, y + dy * gap];
    const corners = obstacles.flatMap(({ x, y, width, height }) => [[x - gap, y - gap], [x + width + gap, y + height + gap]]);
    const stubs = [...starts, ...tips].map(outside);
    const [xs, ys] = [0, 1].map((axis) => [...new Set([
      ...corners.map((corner) => 2 * Math.round(corner[axis] / 2)).filter((value) => value >= 0), ...stubs.map((stub) => stub[axis]),
    ])].sort((a, b) => a - b));
    const blocked = new Uint8Array(xs.length * ys.length);
    for (const { x, y, width, height } of obstacles) {
      const rows = [...ys.keys()].filter((j) => y - 4 < ys[j] && ys[j] < y + height + 4);
      xs.forEach((value, i) => x - 4 < value && value < x + width + 4 && rows.forEach((j) => (blocked[j * xs.length + i] = 1)));
    }
    const lines = arrows.flatMap((points) => points.slice(1).map((end, i) => [points[i], end]));
    /** @type {(a: number[], b: number[]) => boolean} */
    const isTaken = (a, b) => lines.some(([c, d]) => [0, 1].some((axis) =>
      a[axis] === b[axis] && c[axis] === d[axis] && Math.abs(a[axis] - c[axis]) < 4 &&
      ((a[1 - axis] + b[1 - axis]) / 2 - c[1 - axis]) * ((a[1 - axis] + b[1 - axis]) / 2 - d[1 - axis]) < 0));

    /** @typedef {{i: number, j: number, dx: number, dy: number, cost: number, points: number[][], hope: number, isDone?: boolean}} Way */
    /** @type {Way[]} Sorted, with the most hopeful last. */
    const open = [];
    const offer = (/** @type {Omit<Way, "hope">} */ way) => {
      const [x, y] = [xs[way.i], ys[way.j]];
      if (x === undefined || y === undefined || blocked[way.j * xs.length + way.i]) return;
      const hope = way.cost + Math.max(to.x - x, x - to.x - to.width, 0) + Math.max(to.y - y, y - to.y - to.height, 0);
      let place = open.length;
      while (place > 0 && open[place - 1].hope < hope) --place;
      open.splice(place, 0, { ...way, hope });
    };
    for (const port of starts) {
      const [x, y] = outside(port);
      offer({ i: xs.indexOf(x), j: ys.indexOf(y), dx: port[2], dy: port[3], cost: 0, points: [port.slice(0, 2)] });
    }
    const seen = new Set();
    for (let way = open.pop(); way; way = open.pop()) {
      if (way.isDone) return way.points;
      const { i, j, dx, dy, cost, points } = way;
      const here = [xs[i], ys[j]];
      if (seen.has(`${i} ${j} ${dx} ${dy}`)) continue;
      seen.add(`${i} ${j} ${dx} ${dy}`);
      for (const [across, down] of [[1, 0], [-1, 0], [0, 1], [0, -1]].filter(([a, b]) => a !== -dx || b !== -dy)) {
        const bends = across !== dx || down !== dy;
        const next = { dx: across, dy: down, cost: cost + Number(bends) * Routes.COST_OF_A_BEND, points: bends ? [...points, here] : points };
        const tip = tips.find((port) => String(outside(port)) === String(here) && port[2] === -across && port[3] === -down);
        const there = [xs[i + across], ys[j + down]];
        const length = Math.abs(there[0] - here[0]) + Math.abs(there[1] - here[1]);
        if (tip) offer({ ...next, i, j, points: [...next.points, tip.slice(0, 2)], isDone: true });
        else if (!obstacles.some((box) => length > 2 * gap && Routes.crosses([here, there], box))) {
          offer({ ...next, i: i + across, j: j + down, cost: next.cost + length * (isTaken(here, there) ? 4 : 1) });
        }
      }
    }
    return undefined;
  }
}
