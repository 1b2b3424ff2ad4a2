// Lays out a tree from its root down, and a hash table as a column of buckets with their chains.
// Their nodes are small: a link is a cell with an arrow, or with a stroke for null.

class SmallNode {
  static HEIGHT = 30;
  static LINK = 16;
  static FIELD = 25;

  /** @param {Drawing} drawing @param {string} type @param {NodeKind} kind */
  constructor(drawing, type, kind) {
    this.drawing = drawing;
    this.kind = kind;
    this.isTree = kind.shape === "tree";
    this.data = kind.fields.filter((name) => !kind.children.includes(name));
    /** It names the parts of a node, in their order. */
    this.caption = `${type}: ${[...this.data, ...kind.children].join(", ")}`;
    this.widths = this.data.map((name, i) => kind.widths[name] + 14 + (i > 0 ? Drawing.widthOf(name) + 8 : kind.labelWidth + 8));
    const widths = this.widths.length > 0 ? this.widths : [kind.labelWidth + 14];
    this.width = Math.max(this.isTree ? Math.max(...widths) : widths.reduce((sum, each) => sum + each, SmallNode.LINK + 6), 72);
    this.height = SmallNode.HEIGHT + (this.isTree ? (widths.length - 1) * SmallNode.FIELD + SmallNode.LINK : 0);
  }

  /** @param {string} label @param {number} x @param {number} y */
  draw(label, x, y) {
    const { drawing, width, height, isTree } = this;
    const { HEIGHT, LINK, FIELD } = SmallNode;
    const node = drawing.memory.objects[label];
    const state = node.state ?? "live";
    drawing.place(label, { x, y, width, height }, `node ${state} ${node.run ? "run" : ""}`, 5);
    let left = x;
    (node.run ? [] : this.data).forEach((name, i) => {
      const box = isTree ? { x, y: i > 0 ? y + HEIGHT + (i - 1) * FIELD : y, width, height: i > 0 ? FIELD : HEIGHT }
        : { x: left, y, width: i + 1 < this.data.length ? this.widths[i] : x + width - LINK - 6 - left, height };
      const { text, kind } = Drawing.describe(node.fields?.[name]);
      left += box.width;
      drawing.place(`${label}/${name}`, box, `field ${state} ${kind}`);
      if (i > 0) drawing.text(box.x + 7, box.y + box.height / 2, name, "faint");
      drawing.text(box.x + box.width - 7, box.y + box.height / 2, Drawing.shortened(text), `end ${state} ${kind}`);
    });
    this.kind.children.forEach((name, i, { length }) => {
      const box = isTree ? { x: x + (i * width) / length, y: y + height - LINK, width: width / length, height: LINK }
        : { x: x + width - LINK - 6, y, width: LINK + 6, height };
      drawing.link(`${label}/${name}`, box, node.fields?.[name], `field ${state}`);
    });
    drawing.text(x + 7, y + HEIGHT / 2, node.run ? `${label}…${node.last}` : label, `label ${state}`);
    drawing.outline(label, { x, y, width, height }, state);
  }

  /** @param {string} label */
  drawLinks(label) {
    const { drawing } = this;
    const node = drawing.memory.objects[label];
    for (const name of this.kind.children) {
      const pointer = Drawing.reference(node.fields?.[name]);
      drawing.join(`${label}/${name}`, pointer, drawing.kindOfLink(label, name), this.isTree ? "down" : "right");
    }
  }

  /** The nodes of this shape, and a painter for each. @param {Drawing} drawing @param {NodePlan} plan @param {string} shape */
  static all(drawing, plan, shape) {
    return new Map([...plan.kinds].filter(([, kind]) => kind.shape === shape)
      .map(([type, kind]) => [kind, new SmallNode(drawing, type, kind)]));
  }
}

class TreeLayout {
  static GAP = 14;
  static DROP = 30;
  static MARGIN = 84;

  /** @param {Drawing} drawing @param {NodePlan} plan */
  constructor(drawing, plan) {
    this.drawing = drawing;
    this.plan = plan;
    this.painters = SmallNode.all(drawing, plan, "tree");
    const painters = [...this.painters.values()];
    this.nodeWidth = Math.max(...painters.map(({ width }) => width));
    this.levelHeight = Math.max(...painters.map(({ height }) => height)) + TreeLayout.DROP;
    this.arity = Math.max(...painters.map(({ kind }) => kind.children.length));
    this.places = plan.placesIn(drawing.memory);
    const ever = [...plan.places, ...this.places.values()].filter((place) => place.startsWith("tree"));
    /** The places, with all those above them. */
    this.all = new Set(ever.flatMap((place) => place.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/"))));
    this.middles = this.sideBySide([...this.all].filter((place) => !place.includes("/")).sort().map((root) => this.below(root)));
    const xs = [0, ...this.middles.values()];
    this.left = Math.min(...xs);
    this.treeWidth = Math.max(...xs) - this.left + this.nodeWidth;
    this.leastWidth = this.treeWidth + 16;
    this.fullWidth = this.treeWidth + 2 * TreeLayout.MARGIN;
  }

  /** @param {string} place */
  static depthOf(place) {
    return place.split("/").length - 1;
  }

  /** Pushes each subtree to the right until, on every level, it clears those before it. @param {Map<string, number>[]} subtrees */
  sideBySide(subtrees) {
    /** @type {Map<string, number>} */
    const middles = new Map();
    /** @type {number[]} */
    const rightmost = [];
    for (const subtree of subtrees) {
      const needs = [...subtree].map(([place, x]) => (rightmost[TreeLayout.depthOf(place)] ?? -Infinity) + this.nodeWidth + TreeLayout.GAP - x);
      const shift = Math.max(0, ...needs);
      for (const [place, x] of subtree) {
        middles.set(place, x + shift);
        rightmost[TreeLayout.depthOf(place)] = Math.max(rightmost[TreeLayout.depthOf(place)] ?? -Infinity, x + shift);
      }
    }
    return middles;
  }

  /** The middle of each place from this one down, measured from this one. @param {string} place @returns {Map<string, number>} */
  below(place) {
    const children = Array.from({ length: this.arity }, (_, i) => `${place}/${i}`).filter((child) => this.all.has(child));
    const middles = this.sideBySide(children.map((child) => this.below(child)));
    const [first, last] = [children[0], children[children.length - 1]].map((child) => middles.get(child) ?? 0);
    // An only child still hangs to its own side.
    const lean = children.length === 1 ? Math.sign(Number(children[0].split("/").pop()) - (this.arity - 1) / 2) : 0;
    const centre = (first + last) / 2 - (lean * (this.nodeWidth + TreeLayout.GAP)) / 2;
    return new Map([[place, 0], ...[...middles].map(([each, x]) => /** @type {[string, number]} */ ([each, x - centre]))]);
  }

  heightAt() {
    const levels = Math.max(0, ...[...this.all].map(TreeLayout.depthOf)) + 1;
    return SlotLayout.TITLE + Drawing.POINTER_ROOM + levels * this.levelHeight + 14;
  }

  /** @param {number} top @param {number} width */
  draw(top, width) {
    const { drawing } = this;
    drawing.text(8, top + 12, [...this.painters.values()].map(({ caption }) => caption).join(";  "), "faint");
    const left = (width - this.treeWidth) / 2 - this.left;
    const nodes = [...this.places].flatMap(([label, place]) => {
      const painter = this.painters.get(this.plan.kindOf(drawing.memory.objects[label]));
      const y = top + SlotLayout.TITLE + Drawing.POINTER_ROOM + TreeLayout.depthOf(place) * this.levelHeight;
      painter?.draw(label, left + (this.middles.get(place) ?? 0), y);
      return painter ? [{ label, painter }] : [];
    });
    for (const { label, painter } of nodes) painter.drawLinks(label);
  }
}

class TableLayout {
  static GAP = 26;

  /**
   * @param {Drawing} drawing @param {NodePlan} plan
   * @param {string} [label]  the array; without one, it draws the chains that hang from no bucket
   */
  constructor(drawing, plan, label) {
    this.drawing = drawing;
    this.plan = plan;
    this.slots = label === undefined ? undefined : new SlotLayout(drawing, label, { most: 48 });
    this.painters = SmallNode.all(drawing, plan, "chain");
    this.nodeWidth = Math.max(0, ...[...this.painters.values()].map(({ width }) => width));
    const rootOf = (/** @type {string} */ place) => place.split("/")[0];
    const isDrawn = (/** @type {string} */ root) => drawing.memory.objects[root.split(":")[0]]?.slots?.some(([slot]) => root.endsWith(`:${slot}`));
    const isMine = (/** @type {string} */ place) => !place.startsWith("tree") &&
      (label === undefined ? !isDrawn(rootOf(place)) : place.startsWith(`${label}:`) && isDrawn(rootOf(place)));
    this.places = [...plan.placesIn(drawing.memory)].filter(([, place]) => isMine(place));
    const ever = [...plan.places.filter((place) => (label === undefined ? place.startsWith("chain") : isMine(place))),
      ...this.places.map(([, place]) => place)];
    this.items = this.slots?.items ?? [];
    /** The root of each row. Chains that hang from no bucket stand one after the other. */
    this.rows = this.slots ? this.items.map(({ path }) => path.replace(/\/(?=[^/]*$)/, ":")) : [];
    this.loose = this.slots ? [] : [...new Set(ever)].sort();
    const hasChains = ever.length > 0;
    const count = this.items.length;
    this.pitch = !hasChains ? 32 : count <= 5 ? 74 : count <= 12 ? 44 : 34;
    this.slotWidth = Math.max(0, ...this.items.map(({ value, width }) => (hasChains && !Drawing.reference(value).beside &&
      typeof value === "object" ? 40 : width)));
    this.numberWidth = Math.max(0, ...this.items.map(({ number }) => Drawing.widthOf(number))) + 16;
    const indexes = drawing.pointers.some(({ target }) => target.startsWith(`${label}/`) || target === label);
    this.margin = this.numberWidth + (hasChains || indexes ? 96 : 0);
    const longest = this.slots ? Math.max(-1, ...ever.map(TreeLayout.depthOf)) + 1 : 1;
    this.leastWidth = this.margin + this.slotWidth + longest * (this.nodeWidth + TableLayout.GAP) + 8;
    this.fullWidth = Math.max(this.leastWidth, this.slots ? Drawing.widthOf(this.slots.title()) + 130 : 0);
  }

  /** @param {number} width */
  looseColumns(width) {
    return Math.max(Math.floor((width - 8) / (this.nodeWidth + TableLayout.GAP)), 1);
  }

  /** @param {number} width */
  heightAt(width) {
    if (this.slots) return SlotLayout.TITLE + (this.painters.size > 0 ? 26 : 0) + this.items.length * this.pitch + 24;
    return Math.ceil(this.loose.length / this.looseColumns(width)) * (Drawing.POINTER_ROOM + SmallNode.HEIGHT + 8);
  }

  /** @param {number} top @param {number} width */
  draw(top, width) {
    const { drawing, pitch } = this;
    const first = top + SlotLayout.TITLE + (this.painters.size > 0 ? 26 : 0) + 18;
    this.slots?.drawTitle(top);
    if (this.slots) drawing.text(8, top + 38, [...this.painters.values()].map(({ caption }) => caption).join(";  "), "faint");
    this.items.forEach(({ path, number, lines, kind, value }, row) => {
      const box = { x: this.margin, y: first + row * pitch, width: this.slotWidth, height: pitch };
      const { to, beside } = Drawing.reference(value);
      const isLink = this.painters.size > 0 && (value === null || to !== undefined);
      if (isLink) drawing.link(path, box, value, `slot ${this.slots?.array.state}`);
      else drawing.place(path, box, `slot ${this.slots?.array.state} ${kind}`);
      drawing.text(box.x + 7, box.y + pitch / 2, isLink ? beside ?? "" : lines[0], kind);
      drawing.text(box.x - 8, box.y + pitch / 2, number, "end faint");
      drawing.ports.set(path, [[box.x - this.numberWidth + 2, box.y + pitch / 2, -1, 0]]);
      if (row === 0 && this.slots) drawing.boxes.set(this.slots.label, box);
    });
    const step = this.nodeWidth + TableLayout.GAP;
    const nodes = this.places.map(([label, place]) => {
      const painter = this.painters.get(this.plan.kindOf(drawing.memory.objects[label]));
      const [index, columns] = [this.loose.indexOf(place), this.looseColumns(width)];
      const [x, y] = this.slots
        ? [this.margin + this.slotWidth + TableLayout.GAP + TreeLayout.depthOf(place) * step,
          first + (this.rows.indexOf(place.split("/")[0]) + 0.5) * pitch - SmallNode.HEIGHT / 2]
        : [8 + (index % columns) * step,
          top + Drawing.POINTER_ROOM + Math.floor(index / columns) * (Drawing.POINTER_ROOM + SmallNode.HEIGHT + 8)];
      painter?.draw(label, x, y);
      return { label, painter };
    });
    for (const { path, value, kind } of this.items) drawing.join(path, Drawing.reference(value), kind, "right");
    for (const { label, painter } of nodes) painter?.drawLinks(label);
  }
}
