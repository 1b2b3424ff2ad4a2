// Steps through the recorded frames. No rule of the game and no count is worked out here.

const byId = (id) => document.getElementById(id);
const recording = JSON.parse(byId("recording").textContent);
const frames = recording.frames.map(([move, status, score, length, heading, trailEnd, lanes]) => ({
  move, status, score, length, heading, trailEnd,
  lanes: lanes.map(([calls, cost, total, tries, items, head, grid, tiles]) =>
    ({ calls, cost, total, tries, items, head, grid, tiles })),
}));

// The parts of a move, and the functions that each may call.
const PARTS = { collision: ["at", "tail"], move: ["move_to", "grow_to"], food: ["choose_food", "put_food"] };
const ANGLES = { right: 0, down: 90, left: 180, up: 270 };
const ENDINGS = {
  won: "The snake has won.",
  hit_wall: "The snake hits a wall.",
  hit_self: "The snake hits itself.",
};

const view = { index: 0, part: "move", enlarged: -1, timer: null, delay: 600 };
const count = (number) => number.toLocaleString("en");
const counted = (number, noun, plural = `${noun}s`) => `${count(number)} ${number === 1 ? noun : plural}`;

function element(parent, name, text, className = "") {
  return parent.appendChild(Object.assign(document.createElement(name), { textContent: text, className }));
}

function drawBoard(frame) {
  const { width, height, walls, food, trail } = recording;
  const svg = byId("board");
  svg.replaceChildren();
  svg.setAttribute("viewBox", `-0.1 -0.1 ${width + 0.2} ${height + 0.2}`);
  box(svg, 0, 0, width, height, "floor");
  if (Math.max(width, height) <= 40) {
    const lines = (length, line) => Array.from({ length }, (_, i) => line(i)).join("");
    const d = lines(width, (x) => `M${x},0v${height}`) + lines(height, (y) => `M0,${y}h${width}`);
    shape(svg, "path", { d, class: "lines" });
  }
  shape(svg, "path", { d: walls.map(([x, y, run]) => `M${x},${y}h${run}v1h${-run}z`).join(""), class: "wall" });
  for (const [x, y, from, until = Infinity] of food) {
    if (from <= view.index && view.index < until) {
      shape(svg, "circle", { cx: x + 0.5, cy: y + 0.5, r: 0.36, class: "food" });
    }
  }
  // The line breaks where the body crosses a wrapping edge.
  const body = trail.slice(frame.trailEnd - frame.length, frame.trailEnd);
  const joined = ([x, y], before) => before && Math.abs(x - before[0]) + Math.abs(y - before[1]) === 1;
  const d = body.map((cell, i) => `${joined(cell, body[i - 1]) ? "L" : "M"}${cell[0] + 0.5},${cell[1] + 0.5}h0`);
  shape(svg, "path", { d: d.join(""), class: "body" });
  const [x, y] = body[body.length - 1];
  const head = shape(svg, "g", { transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${ANGLES[frame.heading]})` });
  shape(head, "circle", { r: 0.46, class: "head" });
  shape(head, "path", { d: "M0.3,0L-0.15,0.25v-0.5z", class: "heading" });
}

function story(frame) {
  if (frame.status !== "running") return ENDINGS[frame.status];
  if (frame.move === 0) return "Before the first move.";
  const { calls } = frame.lanes[0];
  const action = `${calls.grow_to ? "grows" : "moves"} ${frame.heading}`;
  return `The snake ${action}${calls.put_food ? ", and new food is placed" : ""}.`;
}

function drawCost(row, lane, cost) {
  row.replaceChildren(row.firstElementChild);
  if (!lane.tracked) element(row, "td", "not tracked").colSpan = 3;
  for (const number of lane.tracked ? cost : cost.slice(3)) element(row, "td", count(number));
}

function drawSource(section, lane, { calls, tries }, part) {
  const called = PARTS[part].filter((name) => calls[name]);
  const summary = called.map((name) => {
    const [reads, writes] = calls[name];
    const costs = lane.tracked ? [counted(reads, "read"), counted(writes, "write")] : ["not tracked"];
    if (name === "choose_food") costs.unshift(counted(tries, "try", "tries"));
    return `${name}: ${costs.join(", ")}`;
  });
  section.querySelector(".source p").textContent = summary.join("; ") || "Nothing was called. A plain move runs:";

  const pre = section.querySelector("pre");
  const source = (called.length ? called : ["move_to"]).map((name) => lane.source[name]).join("\n");
  if (pre.textContent === source) return; // so that it stays scrolled where it is
  pre.replaceChildren();
  for (const line of source.split(/^/m)) {
    const [code, comment] = line.split(/(\/\/[^]*)/);
    const span = element(pre, "span", code, code.trim() ? "" : "remark");
    if (comment) element(span, "span", comment, "comment");
  }
  pre.scrollTo(0, 0);
}

function partsOf(frame) {
  return Object.keys(PARTS).filter((part) => PARTS[part].some((name) => frame.lanes[0].calls[name]));
}

function draw() {
  const frame = frames[view.index];
  const parts = partsOf(frame);
  const part = [view.part, "move", "collision"].find((each) => parts.includes(each)) ?? "move";
  byId("slider").value = view.index;
  byId("move").textContent = `Move ${frame.move} of ${frames[frames.length - 1].move}`;
  byId("play").textContent = view.timer ? "Pause" : "Play";
  byId("story").textContent = story(frame);
  byId("score").textContent = `Score ${count(frame.score)}, length ${count(frame.length)}`;
  for (const button of byId("parts").children) {
    button.disabled = !parts.includes(button.textContent);
    button.setAttribute("aria-pressed", button.textContent === part);
  }
  drawBoard(frame);
  byId("lanes").classList.toggle("enlarged", view.enlarged >= 0);
  recording.lanes.forEach((lane, i) => {
    const section = byId("lanes").children[i];
    section.hidden = view.enlarged >= 0 && view.enlarged !== i;
    drawCost(section.querySelector(".cost"), lane, frame.lanes[i].cost);
    drawCost(section.querySelector(".total"), lane, frame.lanes[i].total);
    drawMemory(section.querySelector("svg"), lane.shape, frame.lanes[i]);
    drawSource(section, lane, frame.lanes[i], part);
  });
}

function change(changes) {
  Object.assign(view, changes);
  draw();
}

function goTo(index) {
  clearTimeout(view.timer);
  change({ index: Math.min(Math.max(index, 0), frames.length - 1), timer: null });
}

function playFrom(index) {
  const more = index < frames.length - 1;
  change({ index, timer: more ? setTimeout(() => playFrom(index + 1), view.delay) : null });
}

function togglePlay() {
  if (view.timer) goTo(view.index);
  else playFrom(view.index === frames.length - 1 ? 0 : view.index);
}

function cyclePart(step) {
  const parts = partsOf(frames[view.index]);
  if (parts.length) change({ part: parts.at((parts.indexOf(view.part) + step) % parts.length) });
}

const KEYS = {
  ArrowRight: () => goTo(view.index + 1),
  ArrowLeft: () => goTo(view.index - 1),
  ArrowDown: () => cyclePart(1),
  ArrowUp: () => cyclePart(-1),
  Home: () => goTo(0),
  End: () => goTo(frames.length),
  " ": togglePlay,
  "+": () => change({ delay: Math.max(view.delay / 1.5, 20) }),
  "-": () => change({ delay: Math.min(view.delay * 1.5, 5000) }),
  0: () => change({ enlarged: -1 }),
};
// The terminal's keys, and those that a presenter's remote sends.
Object.assign(KEYS, { ".": KEYS.ArrowRight, ",": KEYS.ArrowLeft, p: togglePlay, Escape: KEYS[0] });
Object.assign(KEYS, { PageDown: KEYS.ArrowRight, PageUp: KEYS.ArrowLeft });

recording.lanes.forEach((lane, i) => {
  const section = byId("lanes").appendChild(byId("lane").content.firstElementChild.cloneNode(true));
  KEYS[i + 1] = () => change({ enlarged: view.enlarged === i ? -1 : i });
  Object.assign(section.querySelector("button"), { textContent: lane.name, onclick: KEYS[i + 1] });
  section.querySelector("svg").setAttribute("aria-label", `The memory of ${lane.name}`);
});
for (const part of Object.keys(PARTS)) element(byId("parts"), "button", part).onclick = () => change({ part });
if (recording.title) document.title = byId("title").textContent = recording.title;
byId("slider").max = frames.length - 1;
byId("slider").oninput = (event) => goTo(Number(event.target.value));
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("play").onclick = togglePlay;
document.onkeydown = (event) => {
  if (Object.hasOwn(KEYS, event.key) && !(event.ctrlKey || event.altKey || event.metaKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
};
draw();
