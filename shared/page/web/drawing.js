// What every picture of memory is made of: boxes, text, arrows and named pointers.
// Lengths are in pixels at the size where text is 20 px high.

/** @typedef {{name: string, path: string, target: string, kind: string}} NamedPointer */
/** @typedef {{path: string, target: string, kind: string, points?: number[][], way?: string}} Arrow */

class Drawing {
  static POINTER_ROOM = 43;
  static POINTER_HEIGHT = 25;

  /** @type {Map<string, number>} */
  static widths = new Map();
  /** @type {CanvasRenderingContext2D | null} */
  static ruler = null;

  /** @param {string} text */
  static widthOf(text) {
    const digitsAlike = text.replace(/\d/g, "0");
    let width = Drawing.widths.get(digitsAlike);
    if (width === undefined) {
      Drawing.ruler ??= document.createElement("canvas").getContext("2d");
      if (!Drawing.ruler) return 12 * text.length;
      Drawing.ruler.font = `20px ${getComputedStyle(document.documentElement).getPropertyValue("--sans")}`;
      width = Math.ceil(Drawing.ruler.measureText(digitsAlike).width);
      Drawing.widths.set(digitsAlike, width);
    }
    return width;
  }

  /** @param {string} text */
  static shortened(text, most = 14) {
    return text.length > most ? `${text.slice(0, most - 1)}…` : text;
  }

  /** @param {Value | undefined} value @returns {Reference} */
  static reference(value) {
    return value && typeof value === "object" ? value : {};
  }

  /** The path of what a pointer points at. @param {Reference} pointer */
  static targetOf({ to, slot, field }) {
    return to === undefined ? undefined : [to, slot ?? field ?? []].flat().join("/");
  }

  /** A value as a box shows it, and the class that colours it. @param {Value | undefined} value */
  static describe(value) {
    if (value === undefined) return { text: "", kind: "" };
    if (value === null) return { text: "null", kind: "null" };
    if (typeof value !== "object") return { text: String(value), kind: "" };
    if (value.unset) return { text: "?", kind: "unset" };
    if (value.wild) return { text: "wild", kind: "dangling" };
    const target = value.inside ?? value.to ?? value.variable ?? value.is ?? "";
    const text = value.slot === undefined ? target : `[${value.slot}]`;
    return { text: `${value.beside ? `${value.beside}: ` : ""}${text}${value.field ? `.${value.field}` : ""}`, kind: value.dangling ? "dangling" : "link" };
  }

  /**
   * @param {Memory} memory
   * @param {Map<string, Accesses>} accesses  by path
   * @param {boolean} counted  whether they are counted accesses, or only what a line changed
   * @param {{ring?: boolean}} [options]  `ring` draws the first array as a ring
   */
  constructor(memory, accesses, counted, options = {}) {
    this.options = options;
    this.memory = memory;
    this.accesses = accesses;
    this.counted = counted;
    /** @type {Map<string, Box>} Where each path has been drawn. */
    this.boxes = new Map();
    /** @type {Markup[]} */
    this.shapes = [];
    /** @type {Map<string, Port[]>} Where a named pointer's arrow ends, if not at any side of the box. */
    this.ports = new Map();
    /** @type {Box[]} What no arrow may cross: all text, and the boxes that are not part of another. */
    this.obstacles = [];
    /** @type {Arrow[]} */
    this.arrows = [];
    /** @type {Set<string>} The paths of the fields that are drawn without their names. */
    this.nameless = new Set();
    this.pointers = this.namedPointers();
  }

  /** @returns {NamedPointer[]} */
  namedPointers() {
    const { members, locals = {}, marks = [], objects, roles = {} } = this.memory;
    /** @type {{scope: string, depth?: number, variables: Record<string, Value>}[]} */
    const scopes = [
      { scope: "members", variables: members },
      { scope: "locals", variables: locals },
      ...callsIn(this.memory).slice(1).filter(({ depth }, i) => depth || i === 0)
        .map(({ scope, depth, call }) => ({ scope, depth, variables: call.locals ?? {} })),
    ];
    const pointers = scopes.flatMap(({ scope, depth, variables }) =>
      Object.entries(variables).flatMap(([name, value]) => {
        const pointer = Drawing.reference(value);
        const isNode = pointer.is !== undefined && objects[pointer.is]?.fields;
        const target = isNode ? pointer.is : Drawing.targetOf(pointer) ?? pointer.variable;
        const kind = `${scope.replace(/\d+/, "")} ${pointer.dangling ? "dangling" : ""} ${isNode ? "is" : ""}`;
        return target === undefined ? [] : [{ name: depth ? `${name} #${depth}` : name, path: `${scope}/${name}`, target, kind }];
      }),
    );
    for (const { name, to, slot } of marks) {
      const scope = name in locals ? "locals" : "members";
      pointers.push({ name, path: `${scope}/${name}`, target: `${to}/${slot}`, kind: scope });
    }
    // An end of the snake is named, unless a pointer such as head_ already does that.
    for (const [target, role] of Object.entries(roles)) {
      const name = role.split(", ").filter((end) => !pointers.some((each) => each.target === target && each.name.includes(end))).join(", ");
      if (name) pointers.push({ name, path: `roles/${name}`, target, kind: "role" });
    }
    return pointers;
  }

  /** The names of the variables that are this object. @param {string} label */
  nameOf(label) {
    const { members, locals = {}, stack = [] } = this.memory;
    return [members, locals, ...stack.map((caller) => caller.locals ?? {})]
      .flatMap(Object.entries)
      .find(([, value]) => Drawing.reference(value).is === label)?.[0];
  }

  /** "read", "written", both or neither. @param {string} path */
  classOf(path) {
    const { reads = 0, writes = 0 } = this.accesses.get(path) ?? {};
    return `${reads ? "read " : ""}${writes ? "written" : ""}`;
  }

  /** "W", "R" or "". A place that was written and read has a blue edge. @param {string} path */
  letterOf(path) {
    const touch = this.counted ? this.classOf(path) : "";
    return touch.includes("written") ? "W" : touch ? "R" : "";
  }

  /** How a link is drawn: dangling, part of a wrong cycle, or like its node. @param {string} label @param {string} field */
  kindOfLink(label, field) {
    const { cycles = [], objects } = this.memory;
    const { fields, state } = objects[label];
    if (Drawing.reference(fields?.[field]).dangling) return "dangling";
    if (state === "lost" || state === "freed") return state;
    return cycles.some((cycle) => !cycle.harmless && cycle.field === field && cycle.nodes.includes(label)) ? "cycle" : "";
  }

  /** A place in memory, coloured by what happened to it. It may have an `outline` other than its box. @param {string} path @param {Box} box */
  place(path, box, kind = "", radius = 0, outline = "") {
    const { x, y, width, height } = box;
    const touch = this.classOf(path);
    this.boxes.set(path, box);
    if (!/^(field|tile)/.test(kind)) this.obstacles.push(box);
    this.shapes.push(outline ? html`<path class="place ${kind} ${touch}" data-path="${path}" d="${outline}"/>`
      : html`<rect class="place ${kind} ${touch}" data-path="${path}" x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`);
    if (touch === "read written" && !outline) {
      this.shapes.push(html`<rect class="also-read" x="${x + 1}" y="${y + 1}" width="4" height="${height - 2}"/>`);
    }
  }

  /** A pointer's place without text: null is a stroke. @param {string} path @param {Box} box @param {Value | undefined} value */
  link(path, box, value, kind = "") {
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const shown = Drawing.describe(value);
    this.place(path, box, `${kind} ${shown.kind}`);
    if (value === null) this.shapes.push(html`<path class="stroke" d="M${x - 6},${y + 6}l12,-12"/>`);
    else if (!Drawing.reference(value).to && value !== undefined) this.text(x, y, value === "..." ? "…" : "?", `middle ${shown.kind}`);
  }

  /** @param {string} label @param {Box} box @param {string} state */
  outline(label, { x, y, width, height }, state) {
    this.shapes.push(html`<rect class="outline ${state} ${this.classOf(label)}" x="${x}" y="${y}" width="${width}" height="${height}" rx="5"/>`);
  }

  /** `y` is the middle of the line. @param {number} x @param {number} y @param {string} text */
  text(x, y, text, kind = "") {
    if (!text) return;
    const width = Drawing.widthOf(text);
    this.obstacles.push({ x: x - (/\bend\b/.test(kind) ? width : kind.includes("middle") ? width / 2 : 0), y: y - 10, width, height: 20 });
    this.shapes.push(html`<text class="${kind}" x="${x}" y="${y + 7}">${text}</text>`);
  }

  /**
   * Asks for an arrow. finish() draws it through the points, or finds another way if they cross something.
   * @param {string} path @param {string} target @param {number[][]} points
   */
  arrow(path, target, points, kind = "") {
    this.arrows.push({ path, target, points, kind });
  }

  /** Asks for an arrow that goes straight "down" or "right" if it can. @param {string} path @param {Reference} pointer */
  join(path, pointer, kind = "", way = "down") {
    const target = Drawing.targetOf(pointer);
    if (target !== undefined) this.arrows.push({ path, target, way, kind: pointer.dangling ? "dangling" : kind });
  }

  /** The points that an arrow has, or that its way implies. @param {Arrow} arrow */
  pointsOf({ path, target, points, way }) {
    const [from, to] = [this.boxes.get(path), this.boxes.get(target)];
    if (points || !from || !to) return points;
    const [start, tip] = way === "down" ? [1, 0] : [3, 2];
    return [Routes.portsOf(from)[start].slice(0, 2), Routes.portsOf(to)[tip].slice(0, 2)];
  }

  /** With round corners. @param {Arrow} arrow @param {number[][]} points */
  drawArrow({ path, target, kind }, points) {
    /** @type {(from: number[], to: number[], most: number) => number[]} */
    const towards = ([x, y], [toX, toY], most) => {
      const length = Math.hypot(toX - x, toY - y) || 1;
      const share = Math.min(most / length, 0.5);
      return [x + (toX - x) * share, y + (toY - y) * share];
    };
    const [before, tip] = points.slice(-2);
    const corners = points.slice(1, -1).map((corner, i) =>
      `L${towards(corner, points[i], 7)}Q${corner} ${towards(corner, points[i + 2], 7)}`);
    const angle = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
    const line = `M${points[0]}${corners.join("")}L${towards(tip, before, 6)}`;
    return html`<g class="arrow ${kind} ${this.classOf(path)}" data-from="${path}" data-to="${target}">
      <path d="${line}"/><path class="wide" d="${line}"/>
      <circle cx="${points[0][0]}" cy="${points[0][1]}" r="3.5"/>
      <polygon points="0,0 -11,-5.5 -11,5.5" transform="translate(${String(tip)}) rotate(${angle})"/></g>`;
  }

  /** @param {NamedPointer} pointer @param {Box} box */
  drawPointer({ name, path, kind }, box) {
    if (kind === "role") this.boxes.set(path, box);
    else this.place(path, box, `pointer ${kind}`, 9);
    this.text(box.x + box.width / 2, box.y + box.height / 2 - 1, name, `middle name ${kind}`);
  }

  /**
   * Draws the pointers at these places side by side above them, each with an arrow of its own.
   * @param {string[]} paths  all in one row, whose top is `top`
   * @param {number} top
   * @param {number} width
   */
  pointersAbove(paths, top, width) {
    /** @type {(pointer: NamedPointer) => Box | undefined} */
    const boxOf = ({ target }) => (paths.includes(target) ? this.boxes.get(target) : undefined);
    const labels = this.pointers.flatMap((pointer) => {
      // A pointer to a pointer stands beside that pointer.
      const other = this.pointers.find(({ name }) => name === pointer.target && !(name in this.memory.objects));
      const box = boxOf(other ?? pointer);
      const size = Drawing.widthOf(pointer.name) + 18;
      return box ? [{ pointer, other, box, size, x: box.x + box.width / 2 - size / 2 }] : [];
    });
    // Those that do not fit in this row are left to pointerNear().
    const room = (/** @type {number} */ sum, /** @type {typeof labels[0]} */ label) => sum + label.size + (label.other ? 30 : 6);
    while (labels.reduce(room, 0) > width) labels.pop();
    labels.sort((a, b) => a.box.x - b.box.x || Number(Boolean(b.other)) - Number(Boolean(a.other)));
    const gapAfter = (/** @type {typeof labels[0]} */ label) => (label.other ? 30 : 6);
    for (let round = 0; round < 8 * labels.length; ++round) {
      labels.forEach((label, i) => {
        const next = labels[i + 1];
        const overlap = next ? Math.max(label.x + label.size + gapAfter(label) - next.x, 0) : 0;
        if (next) next.x += overlap / 2;
        label.x = Math.max(Math.min(label.x - overlap / 2, width - label.size - 2), 2);
      });
    }
    const y = top - Drawing.POINTER_ROOM + 2;
    const height = Drawing.POINTER_HEIGHT;
    for (const { pointer, other, box, size, x } of labels) {
      const middle = x + size / 2;
      this.drawPointer(pointer, { x, y, width: size, height });
      if (other) {
        this.arrow(pointer.path, other.path, [[x + size, y + height / 2], [x + size + 30, y + height / 2]]);
      } else if (box.y > top) {
        const side = box.x + box.width; // it points at one field
        this.arrow(pointer.path, pointer.target, [[middle, y + height], [side + 16, top - 6], [side + 16, box.y + 5], [side, box.y + 5]], pointer.kind);
      } else {
        const tip = Math.min(Math.max(middle, box.x + 12), box.x + box.width - 12);
        const start = Math.min(Math.max(tip, x + 10), x + size - 10);
        this.arrow(pointer.path, pointer.target, [[start, y + height], [tip, top]], pointer.kind);
      }
    }
  }

  /** Puts a pointer in the nearest place that is free. @param {NamedPointer} pointer @param {Box} canvas */
  pointerNear(pointer, canvas) {
    const target = this.boxes.has(pointer.target) ? pointer.target : this.pointers.find(({ name }) => name === pointer.target)?.path ?? "";
    const to = this.boxes.get(target);
    if (!to) return;
    const [top, bottom, left, right] = Routes.portsOf(to);
    const ports = this.ports.get(target) ?? [top, left, right, bottom];
    const [width, height] = [Drawing.widthOf(pointer.name) + 18, Drawing.POINTER_HEIGHT];
    const lines = this.arrows.map((arrow) => this.pointsOf(arrow) ?? []);
    const places = [16, 46, 80, 120, 170, 240].flatMap((distance) => [0, -1, 1, -2, 2].flatMap((shift) => ports.map(([x, y, dx, dy]) => {
      const box = { width, height,
        x: x + dx * (distance + width / 2) - dy * shift * (width / 2 + 3) - width / 2,
        y: y + dy * (distance + height / 2) + dx * shift * (height + 4) - height / 2 };
      const start = [Math.min(Math.max(x, box.x), box.x + width), Math.min(Math.max(y, box.y), box.y + height)];
      return { box, points: [start, [x, y]] };
    })));
    const free = (/** @type {typeof places[0]} */ { box }) => box.x >= 1 && box.y >= 1 && box.x + width < canvas.width &&
      box.y + height < canvas.height && !this.obstacles.some((other) => Routes.overlap(box, other, 3)) &&
      !lines.some((line) => Routes.crosses(line, { x: box.x - 4, y: box.y - 4, width: width + 8, height: height + 8 }));
    const near = places.slice(0, places.length / 2);
    const found = near.find((each) => free(each) && this.isClear(each.points)) ?? places.find(free);
    if (!found) return; // it is still among the variables
    this.drawPointer(pointer, found.box);
    this.arrow(pointer.path, target, found.points, pointer.kind);
  }

  /** @param {number[][]} points */
  isClear(points) {
    return !this.obstacles.some((box) => Routes.crosses(points, box));
  }

  /** @param {number} width @param {number} height @param {number} scale */
  finish(width, height, scale) {
    for (const pointer of this.pointers) {
      if (!this.boxes.has(pointer.path)) this.pointerNear(pointer, { x: 0, y: 0, width, height });
    }
    const wanted = this.arrows.map((arrow) => this.pointsOf(arrow));
    const drawn = wanted.flatMap((points) => (points && this.isClear(points) ? [points] : []));
    const arrows = this.arrows.map((arrow, i) => {
      const [points, from, to] = [wanted[i], this.boxes.get(arrow.path), this.boxes.get(arrow.target)];
      if (!points || !from || !to || drawn.includes(points)) return points && this.drawArrow(arrow, points);
      const way = Routes.around(from, to, this.obstacles, drawn) ?? points;
      drawn.push(way);
      return this.drawArrow(arrow, way);
    });
    return html`<svg class="memory" viewBox="0 0 ${width} ${height}" width="${width * scale}"
      height="${height * scale}" role="img" aria-label="${this.inWords() || "Nothing is stored yet"}">${this.shapes}${arrows}</svg>`;
  }

  /** For a screen reader. */
  inWords() {
    const inOrder = Object.entries(this.memory.objects).sort(([a], [b]) => a.length - b.length || a.localeCompare(b));
    const objects = inOrder.map(([label, { fields, slots, state }]) => {
      const values = (slots ?? Object.entries(fields ?? {})).map(([name, value]) => `${name} ${Drawing.describe(value).text}`);
      return `${this.nameOf(label) ?? label}${state && state !== "live" ? `, ${state}` : ""}: ${values.join(", ")}`;
    });
    return [...this.pointers.filter(({ kind }) => kind !== "role").map(({ name, target }) => `${name} points at ${target}`), ...objects].join(". ");
  }
}
