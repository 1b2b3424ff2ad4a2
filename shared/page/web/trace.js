// Draws one step of one trace: the nodes, the line about to run, the variables and the board.

class TraceView {
  /** Up to this many nodes each keep a place of their own. */
  static MOST_PLACES = 12;

  /** @param {HTMLElement} element @param {Trace} trace */
  constructor(element, trace) {
    this.element = element;
    this.trace = trace;
    this.steps = trace.steps;
    this.lines = trace.sources.map(({ text }) => text.replaceAll("\t", "    ").split(/\r?\n/));
    this.plan = NodeLayout.plan(this.steps, trace.order);
    this.plan.labels = this.linksPointRight() ? trace.order : [...trace.order].reverse();
    html`<header><h2>${trace.variant}</h2><p class="call"></p>${this.verdict()}</header>
      <div class="picture" tabindex="0"></div>
      <p class="notes"></p>
      <div class="source" tabindex="0" role="group" aria-label="The code"></div>
      <div class="details">
        <div class="variables" tabindex="0" role="group" aria-label="The call stack and the variables"></div>
        <div class="surroundings"><div class="board"></div><div class="grids"></div></div>
      </div>
      <pre class="printed" tabindex="0" aria-label="What the code has printed"></pre>
      <p class="ending ${trace.fault ? "wrong" : "right"}" role="status"></p>`.into(element);
    element.classList.toggle("tall", this.mostRows() > 1);
    find(element, ".printed").hidden = !this.steps.some(({ printed }) => printed);
    this.board = new Board(find(element, ".board"), trace.board);
  }

  verdict() {
    const { fault, ending } = this.trace;
    const words = fault ? `Ends in a ${fault}` : ending === "limit" ? "Stops at the limit" : "Ends well";
    return html`<button type="button" data-key="End" class="verdict ${fault ? "wrong" : "right"}">${words}</button>`;
  }

  /** Whether most `next` links do, in the trace's own order of the nodes. */
  linksPointRight() {
    const places = new Map(this.trace.order.map((label, i) => [label, i]));
    let votes = 0;
    for (const [label, { fields }] of this.steps.slice(0, 500).flatMap(({ objects }) => Object.entries(objects))) {
      const { to = "" } = Drawing.reference(fields?.[this.plan.links[0]]);
      votes += Math.sign((places.get(to) ?? NaN) - (places.get(label) ?? NaN)) || 0;
    }
    return votes >= 0;
  }

  /** About how many rows the largest picture needs. */
  mostRows() {
    return this.steps.reduce((most, step) => {
      const objects = Object.values(this.drawnObjects(step));
      const nodes = objects.filter(({ fields }) => fields).length;
      return Math.max(most, Math.ceil(nodes / 9) + objects.length - nodes);
    }, 0);
  }

  /** Beside nodes, a vector that is only a local is listed with the variables instead. @param {Step} step */
  drawnObjects({ objects, locals = {}, stack = [] }) {
    const ownValues = [locals, ...stack.map((caller) => caller.locals ?? {})].flatMap(Object.values).map(Drawing.reference);
    const isListed = (/** @type {string} */ label) => this.trace.order.length > 0 && objects[label].slots &&
      ownValues.some(({ is }) => is === label);
    return Object.fromEntries(Object.entries(objects).filter(([label, { rows }]) => !rows && !isListed(label)));
  }

  /** The nodes that have a place: those of the whole trace, of this move, or of this step. @param {number} index */
  placesAt(index) {
    const { labels } = this.plan;
    const step = this.steps[index];
    const within = (/** @type {Step[]} */ steps) => {
      const seen = new Set(steps.flatMap(({ objects }) => Object.keys(objects)));
      return labels.filter((label) => seen.has(label));
    };
    if (labels.length <= TraceView.MOST_PLACES) return labels;
    const inMove = within(this.steps.filter(({ move }) => move === step.move));
    return inMove.length <= TraceView.MOST_PLACES ? inMove : within([step]);
  }

  /** @param {number} index @param {boolean} isWaiting  for the trace beside it to finish a call */
  show(index, isWaiting) {
    const { element, trace } = this;
    const step = this.steps[index];
    const isLast = index >= this.steps.length - 1;
    html`${isLast && Markup.withCode(trace.sentence)}`.into(find(element, ".ending"));
    if (!step) return;

    const changed = new Map((step.changed ?? []).map((path) => [path.join("/"), { reads: 0, writes: 1 }]));
    const state = isWaiting && !isLast ? "is waiting" : step.returned ? "has returned" : "";
    html`Move ${step.move}: <code>${step.call}</code> ${state}`.into(find(element, ".call"));
    drawStepNotes(step).into(find(element, ".notes"));
    drawVariables(step, changed).into(find(element, ".variables"));
    const printed = find(element, ".printed");
    const before = this.steps.slice(0, index).map((each) => each.printed ?? "").join("");
    html`${before.slice(-4000)}<mark>${step.printed}</mark>`.into(printed);
    printed.scrollTop = printed.scrollHeight;

    const picture = find(element, ".picture");
    const drawing = new Drawing({ ...step, objects: this.drawnObjects(step) }, changed, false);
    drawMemory(drawing, roomIn(picture), { ...this.plan, labels: this.placesAt(index) }).into(picture);
    const board = this.boardAt(step);
    if (board) this.board.show(board);
    const gridRoom = find(element, ".grids");
    const grids = TraceView.gridsAround(step, board?.snake[0] ?? [0, 0]);
    drawMemory(new Drawing({ ...step, objects: grids }, changed, false), roomIn(gridRoom)).into(gridRoom);
    this.showSource(step, this.steps[index - 1], isLast && ["crash", "hang"].includes(trace.ending));
  }

  /** The board as the rules say it is: before the move until the body has been moved. @param {Step} step */
  boardAt({ move, call, returned }) {
    const boards = this.trace.moves.find((each) => each.move === move);
    const isMoving = /^(move_to|grow_to)\(/.test(call);
    const isBefore = isMoving ? !returned : this.steps.findIndex((each) => each.move === move && each.call === call) <
      this.steps.findIndex((each) => each.move === move && /^(move_to|grow_to)\(/.test(each.call));
    return isBefore ? boards?.before : boards?.after;
  }

  /** The step's grids, cut down to the tiles around the one that changed, or else the head. @param {Step} step @param {Cell} head */
  static gridsAround({ objects, changed = [] }, head) {
    const [width, height] = [12, 6];
    return Object.fromEntries(Object.entries(objects).flatMap(([label, { rows, left = 0, top = 0 }]) => {
      if (!rows?.length) return [];
      const [x, y] = changed.find((path) => path[0] === label && path.length === 3)?.slice(1).map(Number) ?? head;
      const across = Math.max(Math.min(x - left - width / 2, rows[0].length - width), 0);
      const down = Math.max(Math.min(y - top - height / 2, rows.length - height), 0);
      const part = rows.slice(down, down + height).map((row) => row.slice(across, across + width));
      return [[label, { rows: part, left: left + across, top: top + down }]];
    }));
  }

  /** @param {Step} step @param {Step | undefined} previous @param {boolean} failsHere */
  showSource({ file, line, returned }, previous, failsHere) {
    const lines = this.lines[file] ?? [];
    const around = this.trace.functions
      .filter((each) => each.file === file && each.first <= line && line <= each.last)
      .sort((a, b) => a.last - a.first - (b.last - b.first));
    const { first, last } = around[0] ?? { first: Math.max(line - 5, 1), last: line + 5 };
    const shown = lines.slice(first - 1, last);
    const margin = Math.min(...shown.filter((text) => text.trim()).map((text) => text.length - text.trimStart().length));
    const kindOf = (/** @type {number} */ number) => {
      if (number === line) return failsHere ? "here failed" : returned ? "here returned" : "here";
      return previous?.file === file && previous.line === number ? "ran" : "";
    };
    const element = find(this.element, ".source");
    html`${this.trace.sources.length > 1 && html`<p class="file">${this.trace.sources[file]?.name}</p>`}${
      shown.map((text, i) => drawSourceLine(text.slice(margin), { number: first + i, kind: kindOf(first + i) }))}`.into(element);
    showWhole(element, ["full", "bare", "bare smaller", "bare smallest"]);
    const here = element.querySelector(".here");
    if (here instanceof HTMLElement) element.scrollTop = here.offsetTop - element.clientHeight / 2;
  }
}
