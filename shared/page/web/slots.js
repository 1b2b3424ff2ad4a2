// Lays out an array's slots, and a grid's tiles.

class SlotLayout {
  static TITLE = 25;
  static NUMBERS = 25;

  /** A set, a map or a list of the library has elements, but no numbered slots. @param {MemoryObject} array */
  static wordFor({ type = "" }) {
    return /^std::\w*(set|map|list)</.test(type) ? "element" : "slot";
  }

  /**
   * @param {Drawing} drawing @param {string} label
   * @param {{most?: number, isPointedAt?: boolean}} [options]  `most` characters fit in a slot
   */
  constructor(drawing, label, { most = 14, isPointedAt = true } = {}) {
    this.drawing = drawing;
    this.label = label;
    this.array = drawing.memory.objects[label];
    this.word = SlotLayout.wordFor(this.array);
    this.items = this.listItems(most);
    this.boxHeight = drawing.counted ? 50 : 38;
    this.roomAbove = isPointedAt ? Drawing.POINTER_ROOM : 3;
    this.rowHeight = this.roomAbove + this.boxHeight + (this.word === "slot" ? SlotLayout.NUMBERS : 0) + (drawing.counted ? 0 : 10);
    this.fullWidth = Math.max(this.items.reduce((sum, { width }) => sum + width, 16), Drawing.widthOf(this.name() + this.title()) + 28);
    this.leastWidth = 0;
  }

  /** As the notes and the variables call it. */
  name() {
    return this.drawing.nameOf(this.label) ?? (this.drawing.counted ? "" : this.label);
  }

  title() {
    const { type, length = 0, state = "live" } = this.array;
    return [type, Markup.count(length, this.word), state !== "live" && state].filter(Boolean).join(", ");
  }

  /** The slots, the folded runs between them, and the place past the end if something points there. @param {number} most */
  listItems(most) {
    const { drawing, label } = this;
    const { slots = [], length = 0, used, stale } = this.array;
    const texts = slots.map(([index, value]) => Drawing.shortened(stale?.[index] ?? Drawing.describe(value).text, most));
    const width = Math.max(...[...texts, String(length)].map(Drawing.widthOf), 40) + 14;
    /** @type {{path: string, number: string, lines: string[], kind: string, width: number, value?: Value}[]} */
    const items = [];
    let next = 0;
    const foldUpTo = (/** @type {number} */ end) => {
      if (end <= next) return;
      const path = `${label}/${next}`;
      const { reads = 0, writes = 0 } = (drawing.counted && drawing.accesses.get(path)) || {};
      const count = used?.[next] === 0 ? `${end - next} free` : Markup.count(end - next, this.word);
      const lines = [count, [reads && `${reads} R`, writes && `${writes} W`].filter(Boolean).join(" ")];
      items.push({ path, number: "…", lines, kind: "run", width: Math.max(...lines.map(Drawing.widthOf)) + 20 });
    };
    slots.forEach(([index, value], i) => {
      foldUpTo(index);
      const path = `${label}/${index}`;
      const kind = value === "" ? "free" : Drawing.describe(value).kind;
      items.push({ path, number: String(index), lines: [texts[i], drawing.letterOf(path)], kind, width, value });
      next = index + 1;
    });
    foldUpTo(length);
    const outside = drawing.pointers.map(({ target }) => target).filter((target) => target.startsWith(`${label}/`))
      .map((target) => Number(target.slice(label.length + 1))).filter((slot) => slot < 0 || slot >= length);
    for (const slot of new Set(outside)) {
      const item = { path: `${label}/${slot}`, number: String(slot), lines: [this.word === "slot" ? "no slot" : "end"], kind: "outside", width: 84 };
      items.splice(slot < 0 ? 0 : items.length, 0, item);
    }
    return this.word === "slot" ? items : items.map((item) => ({ ...item, number: "" }));
  }

  /** @param {number} width */
  rowsAt(width) {
    /** @type {SlotLayout["items"][]} */
    const rows = [[]];
    let x = 16;
    for (const item of this.items) {
      if (x > 16 && x + item.width > width + 0.5) {
        rows.push([]);
        x = 16;
      }
      rows[rows.length - 1].push(item);
      x += item.width;
    }
    return rows;
  }

  /** @param {number} width */
  heightAt(width) {
    return SlotLayout.TITLE + this.rowsAt(width).length * this.rowHeight;
  }

  /** @param {number} top */
  drawTitle(top, width = Infinity) {
    const name = this.name();
    const left = name ? Drawing.widthOf(name) + 20 : 8;
    const isTooLong = left + Drawing.widthOf(this.title()) > width;
    this.drawing.text(8, top + 12, name, "title");
    this.drawing.text(left, top + 12, isTooLong ? this.title().replace(`${this.array.type}, `, "") : this.title(), `faint ${this.array.state ?? "live"}`);
  }

  /** @param {SlotLayout["items"][0]} item */
  classOf({ kind }) {
    return `slot ${this.array.state ?? "live"} ${kind}`;
  }

  /** Around the middle of its slot. @param {SlotLayout["items"][0]} item @param {number} x @param {number} y */
  drawContents({ path, lines, kind, value }, x, y) {
    const { drawing } = this;
    drawing.text(x, drawing.counted ? y - 11 : y, lines[0], `middle ${this.array.state ?? "live"} ${kind}`);
    drawing.text(x, y + 12, lines[1], "middle");
    drawing.join(path, Drawing.reference(value), kind);
  }

  /** @param {number} top @param {number} width */
  draw(top, width) {
    const { drawing, boxHeight: height } = this;
    this.drawTitle(top, width);
    this.rowsAt(width).forEach((row, i) => {
      const y = top + SlotLayout.TITLE + i * this.rowHeight + this.roomAbove;
      let x = 8;
      for (const item of row) {
        drawing.place(item.path, { x, y, width: item.width, height }, this.classOf(item));
        this.drawContents(item, x + item.width / 2, y + height / 2);
        drawing.text(x + item.width / 2, y + height + 13, item.number, "middle faint");
        x += item.width;
      }
      const paths = row.map(({ path }) => path);
      if (i === 0) drawing.boxes.set(this.label, { x: 8, y, width: row[0]?.width ?? 40, height });
      drawing.pointersAbove(i === 0 ? [this.label, ...paths] : paths, y, width);
    });
  }
}

class TileLayout {
  static TILE = 24;

  /** @param {Drawing} drawing @param {string} label */
  constructor(drawing, label) {
    this.drawing = drawing;
    this.label = label;
    const { rows = [], left = 0, top = 0 } = drawing.memory.objects[label];
    this.rows = rows;
    this.origin = [left, top];
    this.name = drawing.nameOf(label) ?? label;
    this.caption = left || top ? `from ${left},${top}` : "";
    const titleWidth = Drawing.widthOf(`${this.name} ${drawing.counted ? "from 00,00" : this.caption}`) + 8;
    this.width = Math.max(TileLayout.TILE * (rows[0]?.length ?? 0), titleWidth) + 16;
    this.height = SlotLayout.TITLE + TileLayout.TILE * rows.length + 4;
  }

  /** @param {number} left @param {number} top */
  draw(left, top) {
    const { drawing } = this;
    const size = TileLayout.TILE;
    /** @type {Record<string, string>} */
    const kinds = { ".": "empty", "#": "wall", "*": "food", o: "body" };
    drawing.text(left + 8, top + 12, this.name, "title");
    drawing.text(left + Drawing.widthOf(this.name) + 20, top + 12, this.caption, "faint");
    this.rows.forEach((row, j) => [...row].forEach((sign, i) => {
      const path = `${this.label}/${this.origin[0] + i}/${this.origin[1] + j}`;
      const [x, y] = [left + 8 + i * size, top + SlotLayout.TITLE + j * size];
      const kind = kinds[sign] ?? "empty";
      drawing.place(path, { x, y, width: size, height: size }, "tile");
      if (kind !== "empty") {
        drawing.shapes.push(html`<rect class="${kind}" x="${x + 3}" y="${y + 3}" width="${size - 6}"
          height="${size - 6}" rx="${kind === "food" ? size : 3}"/>`);
      }
      const text = sign in kinds ? drawing.letterOf(path) : sign;
      drawing.text(x + size / 2, y + size / 2, text, `middle on-${kind}`);
    }));
  }
}
