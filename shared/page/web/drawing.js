// What every picture of memory is made of: boxes, text, arrows and named pointers.
// Lengths are in pixels at the size where text is 20 px high.

/** @typedef {{name: string, path: string, target: string, kind: string}} NamedPointer */

class Drawing {
  static POINTER_ROOM = 48;
  static POINTER_HEIGHT = 28;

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
    return { text: value.field ? `${text}.${value.field}` : text, kind: value.dangling ? "dangling" : "link" };
  }

  /**
   * @param {Memory} memory
   * @param {Map<string, Accesses>} accesses  by path
   * @param {boolean} counted  whether they are counted accesses, or only what a line changed
   */
  constructor(memory, accesses, counted) {
    this.memory = memory;
    this.accesses = accesses;
    this.counted = counted;
    /** @type {Map<string, Box>} Where each path has been drawn. */
    this.boxes = new Map();
    /** @type {Markup[]} */
    this.shapes = [];
    /** @type {Markup[]} */
    this.arrows = [];
    /** @type {{path: string, target: string, kind: string}[]} Links that no layout has drawn. */
    this.otherLinks = [];
    this.pointers = this.namedPointers();
  }

  /** @returns {NamedPointer[]} */
  namedPointers() {
    const { members, locals = {}, stack = [], marks = [], objects } = this.memory;
    const scopes = [
      { scope: "members", variables: members },
      { scope: "locals", variables: locals },
      { scope: "caller", variables: stack.at(-1)?.locals ?? {} },
    ];
    const pointers = scopes.flatMap(({ scope, variables }) =>
      Object.entries(variables).flatMap(([name, value]) => {
        const pointer = Drawing.reference(value);
        const isNode = pointer.is !== undefined && objects[pointer.is]?.fields;
        const target = isNode ? pointer.is : Drawing.targetOf(pointer) ?? pointer.variable;
        const kind = `${scope} ${pointer.dangling ? "dangling" : ""} ${isNode ? "is" : ""}`;
        return target === undefined ? [] : [{ name, path: `${scope}/${name}`, target, kind }];
      }),
    );
    for (const { name, to, slot } of marks) {
      const scope = name in locals ? "locals" : "members";
      pointers.push({ name, path: `${scope}/${name}`, target: `${to}/${slot}`, kind: scope });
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

  /** "R", "W", "RW" or "", for these places together. @param {string[]} paths */
  lettersOf(paths) {
    const classes = this.counted ? paths.map((path) => this.classOf(path)).join() : "";
    return (classes.includes("read") ? "R" : "") + (classes.includes("written") ? "W" : "");
  }

  /** A place in memory, coloured by what happened to it. @param {string} path @param {Box} box */
  place(path, box, kind = "", radius = 0) {
    const { x, y, width, height } = box;
    const touch = this.classOf(path);
    this.boxes.set(path, box);
    this.shapes.push(html`<rect class="place ${kind} ${touch}" data-path="${path}"
      x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`);
    if (touch === "read written") {
      this.shapes.push(html`<rect class="also-read" x="${x + 1}" y="${y + 1}" width="4" height="${height - 2}"/>`);
    }
  }

  /** `y` is the middle of the line. @param {number} x @param {number} y @param {string} text */
  text(x, y, text, kind = "") {
    if (text) this.shapes.push(html`<text class="${kind}" x="${x}" y="${y + 7}">${text}</text>`);
  }

  /** An arrow through the points, with round corners. @param {string} path @param {number[][]} points */
  arrow(path, points, kind = "") {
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
    this.arrows.push(html`<g class="arrow ${kind} ${this.classOf(path)}" data-from="${path}">
      <path d="M${String(points[0])}${corners}L${String(towards(tip, before, 6))}"/>
      <circle cx="${points[0][0]}" cy="${points[0][1]}" r="3.5"/>
      <polygon points="0,0 -11,-5.5 -11,5.5" transform="translate(${String(tip)}) rotate(${angle})"/></g>`);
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
      this.place(pointer.path, { x, y, width: size, height }, `pointer ${pointer.kind}`, 9);
      this.text(middle, y + height / 2 - 1, pointer.name, `middle name ${pointer.kind}`);
      if (other) {
        this.arrow(pointer.path, [[x + size, y + height / 2], [x + size + 30, y + height / 2]]);
      } else if (box.y > top) {
        const side = box.x + box.width; // it points at one field
        this.arrow(pointer.path, [[middle, y + height], [side + 16, top - 4], [side + 16, box.y + 5], [side, box.y + 5]]);
      } else {
        const tip = Math.min(Math.max(middle, box.x + 12), box.x + box.width - 12);
        const start = Math.min(Math.max(tip, x + 10), x + size - 10);
        this.arrow(pointer.path, [[start, y + height], [tip, top]], pointer.kind);
      }
    }
  }

  /** @param {number} width @param {number} height @param {number} scale */
  finish(width, height, scale) {
    for (const { path, target, kind } of this.otherLinks) {
      const [from, to] = [this.boxes.get(path), this.boxes.get(target)];
      if (!from || !to) continue;
      const isBelow = to.y > from.y + from.height;
      const start = [from.x + from.width / 2, isBelow ? from.y + from.height : from.y];
      const tip = [to.x + to.width / 2, to.y + to.height < from.y ? to.y + to.height : to.y];
      const bend = tip[1] + (tip[1] === to.y ? -16 : 16);
      this.arrow(path, [start, [tip[0], bend], tip], kind);
    }
    return html`<svg class="memory" viewBox="0 0 ${width} ${height}" width="${width * scale}"
      height="${height * scale}" role="img" aria-label="${this.inWords()}">${this.shapes}${this.arrows}</svg>`;
  }

  /** For a screen reader. */
  inWords() {
    const objects = Object.entries(this.memory.objects).map(([label, { fields, slots, state }]) => {
      const values = (slots ?? Object.entries(fields ?? {})).map(([name, value]) => `${name} ${Drawing.describe(value).text}`);
      return `${this.nameOf(label) ?? label}${state && state !== "live" ? `, ${state}` : ""}: ${values.join(", ")}`;
    });
    return [...this.pointers.map(({ name, target }) => `${name} points at ${target}`), ...objects].join(". ");
  }
}
