// Draws one structure's memory as boxes and arrows. The arrays are packed by page.cpp.
"use strict";

const MARKS = ["", "R", "W", "RW"];
const TOUCHES = ["", "read", "written", "written"];
const ENDS = ["", "head", "tail", "head, tail"];
const [WIDTH, HEIGHT, TOP, BOX] = [640, 124, 46, 32];

function shape(parent, name, attributes, text) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

function label(svg, x, y, text, style = "") {
  shape(svg, "text", { x, y, class: style }, text);
}

function box(svg, x, y, width, height, style) {
  shape(svg, "rect", { x, y, width, height, class: style });
}

// A line through the points, with a head at the last.
function arrow(svg, points, style = "") {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const barb = (turn) => [x - 6 * Math.cos(angle + turn), y - 6 * Math.sin(angle + turn)];
  const d = `M${points.join("L")}M${barb(0.5)}L${x},${y}L${barb(-0.5)}`;
  shape(svg, "path", { d, class: `arrow ${style}` });
}

// Slots or nodes that are left out.
function drawRun(svg, x, width, [count, used, read, written]) {
  box(svg, x, TOP, width, BOX, "run");
  label(svg, x + width / 2, TOP + 14, count.toLocaleString("en"), "small");
  label(svg, x + width / 2, TOP + 27, used ? "more" : "free", "small");
  if (read) label(svg, x + width / 2, TOP + BOX + 14, `${read} R`, "mark");
  if (written) label(svg, x + width / 2, TOP + BOX + 28, `${written} W`, "mark");
}

function drawGrid(svg, rows, [read, written]) {
  const side = 14;
  const left = WIDTH - 7 * side - 2;
  label(svg, WIDTH - 51, HEIGHT - 3, `grid ${read}R ${written}W`, "small");
  rows.forEach((row, y) => [...row].forEach((digit, x) => {
    const [tile, touch] = [parseInt(digit, 16) >> 2, parseInt(digit, 16) & 3];
    const [tileX, tileY] = [left + x * side, 8 + y * side];
    box(svg, tileX, tileY, side, side, TOUCHES[touch] || "free");
    const mark = MARKS[touch].slice(-1);
    label(svg, tileX + side / 2, tileY + 11, mark === "W" ? mark : ["", "#", "*", "o"][tile] || mark, "tile");
  }));
}

function drawSlots(svg, kind, { items, grid, tiles }) {
  const pitch = grid ? 65 : 76;
  items.forEach((item, i) => {
    const x = 2 + i * pitch;
    if (item[0] > 1) return drawRun(svg, x, pitch, item);
    const [, slot, cell, touch, ends] = item;
    const middle = x + pitch / 2;
    box(svg, x, TOP, pitch, BOX, TOUCHES[touch] || (cell ? "" : "free"));
    label(svg, middle, TOP + 21, cell);
    label(svg, middle, TOP - 5, `[${slot}]`, "small");
    label(svg, middle, TOP + BOX + 14, MARKS[touch], "mark");
    if (ends) {
      label(svg, middle, 13, ENDS[ends], "mark");
      arrow(svg, [[middle, 16], [middle, 29]]);
    }
  });
  if (kind === "ring") {
    const [right, low] = [2 + items.length * pitch - 6, HEIGHT - 8];
    arrow(svg, [[right, TOP + BOX], [right, low], [8, low], [8, TOP + BOX + 1]], "faint");
  }
  if (grid) drawGrid(svg, grid, tiles);
}

// A node is its cell with its links to the right: next above, and in a circle prev below.
function drawList(svg, kind, { items, head }) {
  const [pitch, cellWidth, linkWidth] = [78, 49, 14];
  const width = cellWidth + linkWidth;
  const circular = kind === "circular_list";
  const left = (i) => 14 + i * pitch;

  function drawArrow(from, to, y, side) {
    const [start, end] = side > 0 ? [left(from) + width, left(to)] : [left(from), left(to) + width];
    if (to === from + side) return arrow(svg, [[start, y], [end, y]]);
    const [low, out] = side > 0 ? [HEIGHT - 3, 12] : [HEIGHT - 10, -7];
    arrow(svg, [[start, y], [start + out, y], [start + out, low], [end - out, low], [end - out, y], [end, y]]);
  }

  function drawLink(i, [target, touch], top, height, side) {
    box(svg, left(i) + cellWidth, top, linkWidth, height, TOUCHES[touch]);
    const sign = MARKS[touch].slice(-1) || (target < 0 ? "/" : "\u2022");
    label(svg, left(i) + cellWidth + linkWidth / 2, top + height / 2 + 4, sign, "tile");
    if (target >= 0) drawArrow(i, target, top + height / 2, side);
    else label(svg, left(i) + width + 4, TOP + BOX + 14, "null", "small");
  }

  items.forEach((item, i) => {
    if (item[0] > 1) {
      drawRun(svg, left(i), width, item);
      drawArrow(i, i + 1, TOP + BOX / (circular ? 4 : 2), 1);
      if (circular) drawArrow(i, i - 1, TOP + 0.75 * BOX, -1);
      return;
    }
    const [, , cell, touch, , address, next, prev] = item;
    box(svg, left(i), TOP, cellWidth, BOX, TOUCHES[touch]);
    label(svg, left(i) + cellWidth / 2, TOP + 21, cell);
    label(svg, left(i) + cellWidth / 2, TOP + BOX + 14, MARKS[touch], "mark");
    label(svg, left(i) + width / 2, TOP - 5, address, "small");
    drawLink(i, next, TOP, circular ? BOX / 2 : BOX, 1);
    if (circular) drawLink(i, prev, TOP + BOX / 2, BOX / 2, -1);
  });

  const [target, touch] = head;
  const middle = left(Math.max(target, 0)) + width / 2;
  box(svg, middle - 34, 2, 68, 17, TOUCHES[touch]);
  label(svg, middle, 15, `head ${MARKS[touch]}`.trim(), "mark");
  arrow(svg, [[middle, 19], [middle, 30]]);
}

function drawMemory(svg, kind, memory) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  (kind.endsWith("list") ? drawList : drawSlots)(svg, kind, memory);
}
