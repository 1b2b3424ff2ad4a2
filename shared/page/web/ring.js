// Lays out an array as a ring: slot 0 is at the top, and the slots go round clockwise.

class RingLayout {
  static MARGIN = 96;

  /** @param {Drawing} drawing @param {string} label */
  constructor(drawing, label) {
    this.drawing = drawing;
    this.slots = new SlotLayout(drawing, label);
    this.items = this.slots.items.filter(({ kind }) => kind !== "outside");
    const widest = Math.max(...this.items.map(({ width }) => width), 54) - 8;
    this.thickness = Math.hypot(widest, drawing.counted ? 46 : 24) + 2;
    this.middle = Math.max((this.items.length * this.thickness) / (2 * Math.PI), 84);
    this.radius = this.middle + this.thickness / 2;
    this.leastWidth = this.fullWidth = 2 * (this.radius + RingLayout.MARGIN);
  }

  heightAt() {
    return SlotLayout.TITLE + 2 * (this.radius + Drawing.POINTER_ROOM + 6);
  }

  /** @param {number} top @param {number} width */
  draw(top, width) {
    const { drawing, items, radius, middle } = this;
    const inner = radius - this.thickness;
    const centre = [Math.min(width / 2, this.fullWidth), top + SlotLayout.TITLE + Drawing.POINTER_ROOM + 6 + radius];
    /** @type {(slot: number, distance: number) => number[]} */
    const at = (slot, distance) => {
      const angle = (2 * Math.PI * slot) / items.length;
      return [centre[0] + distance * Math.sin(angle), centre[1] - distance * Math.cos(angle)];
    };
    this.slots.drawTitle(top);
    items.forEach((item, i) => {
      const arc = (/** @type {number} */ size, /** @type {number} */ side) =>
        `A${size},${size} 0 0 ${Number(side > 0)} ${at(i, size)}A${size},${size} 0 0 ${Number(side > 0)} ${at(i + side / 2, size)}`;
      const [x, y] = at(i, middle);
      const side = this.thickness / Math.SQRT2;
      drawing.place(item.path, { x: x - side / 2, y: y - side / 2, width: side, height: side }, this.slots.classOf(item), 0,
        `M${at(i - 0.5, radius)}${arc(radius, 1)}L${at(i + 0.5, inner)}${arc(inner, -1)}Z`);
      this.slots.drawContents(item, x, y);
      const [numberX, numberY] = at(i, inner - 15);
      drawing.text(numberX, numberY, item.number, "middle faint");
      const [rimX, rimY] = at(i, radius);
      drawing.ports.set(item.path, [[rimX, rimY, (rimX - centre[0]) / radius, (rimY - centre[1]) / radius]]);
      if (i === 0) drawing.ports.set(this.slots.label, drawing.ports.get(item.path) ?? []);
      if (i === 0) drawing.boxes.set(this.slots.label, { x: x - side / 2, y: y - side / 2, width: side, height: side });
    });
  }
}
