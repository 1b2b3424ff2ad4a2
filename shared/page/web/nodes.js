// Lays out a list's nodes, and draws each link from the field that holds it.
// A list too long for one row turns back at the end of the row, so that neighbours stay neighbours.

class NodeLayout {
  static HEADING = 27;
  static FIELD = 27;
  static MARGIN = 20;
  static LINK_ROOM = 26;

  /**
   * @param {Drawing} drawing @param {NodePlan} plan
   * @param {"roomy" | "tight" | "narrow"} fit  If it is not roomy, the first field has no name. It
   *   stands beside the label of a tight node, and under that of a narrow one.
   */
  constructor(drawing, plan, fit) {
    const isTight = fit !== "roomy";
    this.drawing = drawing;
    this.plan = plan;
    this.isTight = isTight;
    this.isNarrow = fit === "narrow";
    this.gap = { roomy: 24, tight: 18, narrow: 16 }[fit];
    const kinds = [...plan.kinds.values()].filter(({ shape }) => shape === "row");
    const letter = drawing.counted ? 21 : 0;
    const widths = kinds.flatMap((kind) => kind.fields.map((name) => 18 + letter +
      (name === this.headOf(kind) ? kind.labelWidth : Drawing.widthOf(this.nameOf(kind, name))) +
      (isTight && !drawing.counted && kind.links.includes(name) ? 0 : kind.widths[name])));
    this.nodeWidth = Math.max(...widths, drawing.counted ? 104 : isTight ? 62 : 92);
    this.nodeHeight = Math.max(...kinds.map((kind) => this.heightOf(kind)));
    const linksAreShort = drawing.counted && kinds[0].links.length === 1 && !this.hasLongLink();
    this.rowHeight = Drawing.POINTER_ROOM + this.nodeHeight + (linksAreShort ? 4 : NodeLayout.LINK_ROOM);
    this.fullWidth = this.widthOf(plan.labels.length, this.gap);
    this.leastWidth = this.widthOf(1, 0);
  }

  /** @param {NodeKind} kind @param {string} field */
  nameOf(kind, field) {
    if (field === this.namelessOf(kind)) return "";
    return kind.overlaid.includes(field) ? `or ${field}` : field;
  }

  /** The field that stands beside the label, if any. @param {NodeKind} kind */
  headOf(kind) {
    return this.isNarrow ? undefined : this.namelessOf(kind);
  }

  /** @param {NodeKind} kind */
  namelessOf({ fields, links, overlaid }) {
    return this.isTight ? fields.find((name, i) => !links.includes(name) && ![name, fields[i + 1]].some((each) => overlaid.includes(each))) : undefined;
  }

  /** @param {NodeKind} kind */
  heightOf(kind) {
    return NodeLayout.HEADING + NodeLayout.FIELD * Math.max(kind.fields.length - Number(Boolean(this.headOf(kind))), 1);
  }

  hasLongLink() {
    const { labels } = this.plan;
    return labels.some((label, i) => {
      const node = this.drawing.memory.objects[label];
      const { to } = Drawing.reference(node?.fields?.[this.plan.kindOf(node).links[0]]);
      return to !== undefined && Math.abs(labels.indexOf(to) - i) !== 1;
    });
  }

  /** @param {number} columns @param {number} gap */
  widthOf(columns, gap) {
    return columns * (this.nodeWidth + gap) - gap + 2 * NodeLayout.MARGIN;
  }

  /** @param {number} width */
  columnsIn(width) {
    const room = width + 0.5 - 2 * NodeLayout.MARGIN + this.gap;
    const most = Math.max(Math.floor(room / (this.nodeWidth + this.gap)), 1);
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
        .flatMap(({ label, object }) => [label, ...this.plan.kindOf(object).fields.map((field) => `${label}/${field}`)]);
      this.drawing.pointersAbove(paths, y, width);
    }
  }

  /** @param {string} label @param {MemoryObject} node @param {number} x @param {number} y */
  drawNode(label, node, x, y) {
    const { drawing, nodeWidth: width } = this;
    const kind = this.plan.kindOf(node);
    const [state, head, height] = [node.state ?? "live", this.headOf(kind), this.heightOf(kind)];
    const [left, right, middle] = [x + 7, x + width - 6, y + NodeLayout.HEADING / 2];
    const rows = kind.fields.filter((field) => field !== head);
    drawing.place(label, { x, y, width, height }, `node ${state} ${node.run ? "run" : ""}`, 5);
    for (const field of kind.fields) {
      const path = `${label}/${field}`;
      const box = { x, y: y + NodeLayout.HEADING + rows.indexOf(field) * NodeLayout.FIELD, width, height: NodeLayout.FIELD };
      const value = node.fields?.[field];
      const shown = Drawing.describe(value);
      if (node.run) {
        drawing.boxes.set(path, box);
      } else if (state === "freed" || value !== undefined) {
        const name = this.nameOf(kind, field);
        const onlyArrow = this.isTight && !drawing.counted && kind.links.includes(field);
        const text = onlyArrow ? (value === null ? "/" : shown.kind === "link" || shown.kind === "dangling" ? "" : shown.text.slice(0, 1)) : shown.text;
        const level = box.y + box.height / 2;
        if (!name) drawing.nameless.add(path);
        drawing.place(path, box, `field ${state} ${shown.kind} ${field === head ? "first" : ""}`);
        drawing.text(left, level, name, "faint");
        drawing.text(left + (name ? Drawing.widthOf(name) : kind.labelWidth) + 4, level, drawing.letterOf(path), "state");
        drawing.text(right, level, Drawing.shortened(text), `end ${state} ${shown.kind}`);
      }
    }
    if (node.run) {
      const { reads = 0, writes = 0 } = (drawing.counted && drawing.accesses.get(label)) || {};
      const count = `${node.run}${node.more ? "+" : ""}`;
      const touches = [reads && `${reads} R`, writes && `${writes} W`].filter(Boolean);
      const lines = [node.last && `${label}…${node.last}`, Drawing.widthOf(`${count} nodes`) < width ? `${count} nodes` : `× ${count}`,
        ...(height < 70 ? [touches.slice(-1)[0]] : touches)].filter(Boolean);
      lines.forEach((line, i) => drawing.text(x + width / 2, y + height / 2 + 24 * (i - (lines.length - 1) / 2), String(line), `middle ${state}`));
      return;
    }
    drawing.text(left, middle, label, `label ${state}`);
    if (state !== "live" && !this.isTight) drawing.text(right, middle, state, `end state ${state}`);
    drawing.outline(label, { x, y, width, height }, state);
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
      const kind = drawing.kindOfLink(from.label, field);
      const box = drawing.boxes.get(path);
      const target = Drawing.targetOf(pointer);
      if (!box || target === undefined) continue;
      if (!to) {
        drawing.join(path, pointer, kind, "right");
        continue;
      }
      const rank = Math.max(this.plan.kindOf(from.object).links.indexOf(field), 0);
      const y = box.y + box.height / 2;
      /** @type {(node: PlacedNode, side: number) => number} */
      const edge = (node, side) => node.x + (side > 0 ? width : 0);

      if (to.row === from.row && Math.abs(to.column - from.column) === 1) {
        const side = to.column - from.column;
        const pointsBack = Drawing.reference(to.object.fields?.[field]).to === from.label;
        const level = y - (pointsBack ? 6 * side : 0);
        const arrival = Math.min(level, to.y + this.heightOf(this.plan.kindOf(to.object)) - 6);
        drawing.arrow(path, target, [[edge(from, side), level], [edge(to, -side), arrival]], kind);
      } else if (Math.abs(to.index - from.index) === 1 && columns > 1) {
        const side = from.column === 0 ? -1 : 1; // round the end of the row
        const x = edge(from, side) + side * (to.row > from.row ? 13 : 19);
        const entry = to.y + NodeLayout.HEADING / 2 + (to.row > from.row ? -5 : 5);
        drawing.arrow(path, target, [[edge(from, side), y], [x, y], [x, entry], [edge(to, side), entry]], kind);
      } else {
        // Out at the side, along beneath the target's row, and up into the target.
        const side = (rank + from.row) % 2 ? -1 : 1;
        const x = edge(from, side) + side * 11;
        const tip = to.x + width / 2 + (x > to.x ? 1 : -1) * width * (rank % 2 ? 0.14 : 0.34);
        const run = { row: to.row, left: Math.min(x, tip), right: Math.max(x, tip), level: 0 };
        const clashes = (/** @type {typeof run} */ other) =>
          other.row === run.row && other.level === run.level && other.left <= run.right && run.left <= other.right;
        while (taken.some(clashes)) ++run.level;
        taken.push(run);
        const bottom = to.y + this.heightOf(this.plan.kindOf(to.object));
        const beneath = to.y + this.nodeHeight + [15, 23, 19][run.level % 3];
        drawing.arrow(path, target, [[edge(from, side), y], [x, y], [x, beneath], [tip, beneath], [tip, bottom]], kind);
      }
    }
  }
}
