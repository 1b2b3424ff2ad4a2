// Lays out a list's nodes, and draws each link from the field that holds it.
// A list too long for one row turns back at the end of the row, so that neighbours stay neighbours.

/** @typedef {{labels: string[], fields: string[], links: string[], texts: string[]}} NodePlan */

class NodeLayout {
  static HEADING = 27;
  static FIELD = 27;
  static NARROWEST_GAP = 28;
  static MARGIN = 20;
  static LINK_ROOM = 35;

  /**
   * What must be known of several pictures for their nodes to have the same size and places.
   * @param {Memory[]} memories
   * @param {string[]} labels  from left to right
   * @returns {NodePlan}
   */
  static plan(memories, labels) {
    const [fields, links, texts] = [new Set(), new Set(), new Set()];
    for (const node of memories.flatMap((memory) => Object.values(memory.objects))) {
      for (const [name, value] of Object.entries(node.run ? {} : node.fields ?? {})) {
        fields.add(name);
        if (value === null || Drawing.reference(value).to !== undefined) links.add(name);
        texts.add(NodeLayout.shortened(Drawing.describe(value).text));
      }
    }
    return { labels, fields: [...fields], links: [...links], texts: [...texts] };
  }

  /** @param {string} text */
  static shortened(text) {
    return text.length > 12 ? `${text.slice(0, 11)}…` : text;
  }

  /** @param {Drawing} drawing @param {NodePlan} plan */
  constructor(drawing, plan) {
    this.drawing = drawing;
    this.plan = plan;
    const widest = (/** @type {string[]} */ texts) => Math.max(0, ...texts.map(Drawing.widthOf));
    this.nodeWidth = Math.max(widest(plan.fields) + widest(plan.texts) + 20, drawing.counted ? 120 : 100);
    this.nodeHeight = NodeLayout.HEADING + NodeLayout.FIELD * plan.fields.length;
    const linksAreShort = drawing.counted && plan.links.length === 1 && !this.hasLongLink();
    this.rowHeight = Drawing.POINTER_ROOM + this.nodeHeight + (linksAreShort ? 4 : NodeLayout.LINK_ROOM);
    this.fullWidth = this.widthOf(plan.labels.length, NodeLayout.NARROWEST_GAP);
  }

  hasLongLink() {
    const { labels, links } = this.plan;
    return labels.some((label, i) => {
      const { to } = Drawing.reference(this.drawing.memory.objects[label]?.fields?.[links[0]]);
      return to !== undefined && Math.abs(labels.indexOf(to) - i) !== 1;
    });
  }

  /** @param {number} columns @param {number} gap */
  widthOf(columns, gap) {
    return columns * (this.nodeWidth + gap) - gap + 2 * NodeLayout.MARGIN;
  }

  /** @param {number} width */
  columnsIn(width) {
    const room = width + 0.5 - 2 * NodeLayout.MARGIN + NodeLayout.NARROWEST_GAP;
    const most = Math.max(Math.floor(room / (this.nodeWidth + NodeLayout.NARROWEST_GAP)), 1);
    return Math.min(most, this.plan.labels.length);
  }

  /** @param {number} width */
  heightAt(width) {
    return Math.ceil(this.plan.labels.length / this.columnsIn(width)) * this.rowHeight;
  }

  /** @param {number} top @param {number} width */
  draw(top, width) {
    const columns = this.columnsIn(width);
    const gap = Math.min((width - this.widthOf(columns, 0)) / Math.max(columns - 1, 1), 56);
    const nodes = this.plan.labels.flatMap((label, index) => {
      const row = Math.floor(index / columns);
      const column = row % 2 ? columns - 1 - (index % columns) : index % columns;
      const x = NodeLayout.MARGIN + column * (this.nodeWidth + gap);
      const y = top + row * this.rowHeight + Drawing.POINTER_ROOM;
      const object = this.drawing.memory.objects[label];
      return object ? [{ label, object, index, row, column, x, y }] : [];
    });
    for (const { label, object, x, y } of nodes) this.drawNode(label, object, x, y);
    this.drawLinks(nodes, columns);
    for (const y of new Set(nodes.map((node) => node.y))) {
      const paths = nodes.filter((node) => node.y === y)
        .flatMap(({ label }) => [label, ...this.plan.fields.map((field) => `${label}/${field}`)]);
      this.drawing.pointersAbove(paths, y, width);
    }
  }

  /** @param {string} label @param {MemoryObject} node @param {number} x @param {number} y */
  drawNode(label, node, x, y) {
    const { drawing, nodeWidth: width, nodeHeight: height } = this;
    const state = node.state ?? "live";
    const paths = this.plan.fields.map((field) => `${label}/${field}`);
    const [left, right, middle] = [x + 8, x + width - 7, y + NodeLayout.HEADING / 2];
    drawing.place(label, { x, y, width, height }, `node ${state} ${node.run ? "run" : ""}`, 5);
    this.plan.fields.forEach((field, i) => {
      const box = { x, y: y + NodeLayout.HEADING + i * NodeLayout.FIELD, width, height: NodeLayout.FIELD };
      const { text, kind } = Drawing.describe(node.fields?.[field]);
      if (node.run) {
        drawing.boxes.set(paths[i], box);
      } else if (state === "freed" || field in (node.fields ?? {})) {
        drawing.place(paths[i], box, `field ${state} ${kind}`);
        drawing.text(left, box.y + box.height / 2, field, "faint");
        drawing.text(right, box.y + box.height / 2, NodeLayout.shortened(text), `end ${state} ${kind}`);
      }
    });
    if (node.run) {
      const { reads = 0, writes = 0 } = (drawing.counted && drawing.accesses.get(label)) || {};
      const lines = [`${node.run}${node.more ? "+" : ""} nodes`, state !== "live" && state,
        reads && `${reads} R`, writes && `${writes} W`].filter(Boolean);
      lines.forEach((line, i) =>
        drawing.text(x + width / 2, y + height / 2 + 24 * (i - (lines.length - 1) / 2), String(line), "middle"));
      return;
    }
    const letters = drawing.lettersOf(paths);
    const role = drawing.memory.roles?.[label] ?? "";
    const roleLeft = left + Drawing.widthOf(label) + 7;
    drawing.text(left, middle, label, `label ${state}`);
    drawing.text(right, middle, state === "live" ? letters : state, `end state ${state}`);
    if (roleLeft + Drawing.widthOf(role + letters) + 5 <= right) drawing.text(roleLeft, middle, role, "role");
    drawing.shapes.push(html`<rect class="outline ${state} ${drawing.classOf(label)}"
      x="${x}" y="${y}" width="${width}" height="${height}" rx="5"/>`);
  }

  /**
   * @typedef {{label: string, object: MemoryObject, index: number, row: number, column: number,
   *   x: number, y: number}} PlacedNode
   * @param {PlacedNode[]} nodes
   * @param {number} columns
   */
  drawLinks(nodes, columns) {
    const { drawing, nodeWidth: width } = this;
    /** @type {{row: number, left: number, right: number, level: number}[]} The runs beneath rows. */
    const taken = [];
    const links = nodes.flatMap((from) =>
      Object.entries(from.object.fields ?? {}).map(([field, value]) => {
        const pointer = Drawing.reference(value);
        return { from, field, pointer, to: nodes.find(({ label }) => label === pointer.to) };
      }));
    const span = (/** @type {typeof links[0]} */ link) => Math.abs(link.from.x - (link.to?.x ?? 0));

    for (const { from, field, pointer, to } of links.sort((a, b) => span(a) - span(b))) {
      const path = `${from.label}/${field}`;
      const kind = this.kindOfLink(from, field, pointer);
      const box = drawing.boxes.get(path);
      const target = Drawing.targetOf(pointer);
      if (!box || target === undefined) continue;
      if (!to) {
        drawing.otherLinks.push({ path, target, kind });
        continue;
      }
      const rank = Math.max(this.plan.links.indexOf(field), 0);
      const y = box.y + box.height / 2;
      /** @type {(node: PlacedNode, side: number) => number} */
      const edge = (node, side) => node.x + (side > 0 ? width : 0);

      if (to.row === from.row && Math.abs(to.column - from.column) === 1) {
        const side = to.column - from.column;
        const pointsBack = Drawing.reference(to.object.fields?.[field]).to === from.label;
        const level = y - (pointsBack ? 6 * side : 0);
        drawing.arrow(path, [[edge(from, side), level], [edge(to, -side), level]], kind);
      } else if (Math.abs(to.index - from.index) === 1 && columns > 1) {
        const side = from.column === 0 ? -1 : 1; // round the end of the row
        const x = edge(from, side) + side * (to.row > from.row ? 13 : 19);
        const entry = to.y + NodeLayout.HEADING / 2 + (to.row > from.row ? -5 : 5);
        drawing.arrow(path, [[edge(from, side), y], [x, y], [x, entry], [edge(to, side), entry]], kind);
      } else {
        // Out at the side, along beneath the target's row, and up into the target.
        const side = (rank + from.row) % 2 ? -1 : 1;
        const x = edge(from, side) + side * 11;
        const tip = to.x + width / 2 + (x > to.x ? 1 : -1) * (rank % 2 ? 14 : 36);
        const run = { row: to.row, left: Math.min(x, tip), right: Math.max(x, tip), level: 0 };
        const clashes = (/** @type {typeof run} */ other) =>
          other.row === run.row && other.level === run.level && other.left <= run.right && run.left <= other.right;
        while (taken.some(clashes)) ++run.level;
        taken.push(run);
        const bottom = to.y + this.nodeHeight;
        const beneath = bottom + [17, 25, 32, 21, 29][run.level % 5];
        drawing.arrow(path, [[edge(from, side), y], [x, y], [x, beneath], [tip, beneath], [tip, bottom]], kind);
      }
    }
  }

  /**
   * A cycle through every node is a circular list, and is drawn like any other links.
   * @param {PlacedNode} from @param {string} field @param {Reference} pointer
   */
  kindOfLink({ label, object }, field, pointer) {
    if (pointer.dangling) return "dangling";
    if (object.state === "lost" || object.state === "freed") return object.state;
    const { cycles = [], objects } = this.drawing.memory;
    const cycle = cycles.find((each) => each.field === field && each.nodes.includes(label));
    const others = Object.values(objects).filter(({ fields, state }) => fields && state !== "freed");
    return cycle && cycle.nodes.length < others.length - 1 ? "cycle" : "";
  }
}
