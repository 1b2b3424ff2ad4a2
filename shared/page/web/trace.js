// Draws one step of one trace: the nodes, the line about to run, the variables and the board.

class TraceView {
  /** Up to this many nodes each keep a place of their own. */
  static MOST_PLACES = 12;
  static CHANGING_CALL = /^(move_to|grow_to|constructor)/;

  /** @param {HTMLElement} element @param {Trace} trace */
  constructor(element, trace) {
    this.element = element;
    this.trace = trace;
    this.steps = trace.steps;
    this.lines = trace.sources.map(({ text }) => text.replaceAll("\t", "    ").split(/\r?\n/));
    this.memories = this.steps.map((step) => ({ ...step, objects: this.drawnObjects(step) }));
    this.plan = new NodePlan(this.memories, trace.order);
    if (!this.linksPointRight()) this.plan.labels.reverse();
    /** @type {Map<string, NodePlan>} For stretches of a trace that has too many nodes for one plan. */
    this.plans = new Map();
    this.ring = false;
    /** What the picture's room was last chosen for. */
    this.arrangedFor = "";
    html`<header><h2>${trace.variant}</h2><p class="call"></p>${this.verdict()}</header>
      <div class="picture" tabindex="0" role="group" aria-label="The memory"></div>
      <p class="notes"></p>
      <div class="source" tabindex="0" role="group" aria-label="The code"></div>
      <div class="details">
        <div class="variables" tabindex="0" role="group" aria-label="The call stack and the variables"></div>
        <div class="surroundings"><p class="caption"></p><div class="board"></div><div class="grids"></div></div>
      </div>
      <pre class="printed" tabindex="0" role="group" aria-label="What the code has printed"></pre>
      <p class="ending ${this.isWrong() ? "wrong" : "right"}" role="status"></p>`.into(element);
    find(element, ".printed").hidden = !this.steps.some(({ printed }) => printed);
    this.board = new Board(find(element, ".board"), trace.board);
  }

  isWrong() {
    const objects = Object.values(this.steps.at(-1)?.objects ?? {});
    return Boolean(this.trace.fault ?? this.trace.later) || objects.some(({ state }) => state === "lost");
  }

  verdict() {
    const { fault, later, ending } = this.trace;
    const words = fault ? `Ends in a ${fault}` : later && later.fault !== "leak" ? "Fails later" : this.isWrong() ? "Leaks"
      : ending === "limit" ? "Stops at the limit" : "No fault seen";
    return html`<button type="button" data-key="End" class="verdict ${this.isWrong() ? "wrong" : "right"}">${words}</button>`;
  }

  /** Whether most `next` links do, in the trace's own order of the nodes. */
  linksPointRight() {
    const places = new Map(this.plan.labels.map((label, i) => [label, i]));
    let votes = 0;
    for (const [label, node] of this.steps.slice(0, 500).flatMap(({ objects }) => Object.entries(objects))) {
      const { to = "" } = Drawing.reference(node.fields?.[this.plan.kindOf(node).links[0]]);
      votes += Math.sign((places.get(to) ?? NaN) - (places.get(label) ?? NaN)) || 0;
    }
    return votes >= 0;
  }

  /** Beside nodes, a local vector of plain values is listed with the variables instead. @param {Step} step */
  drawnObjects({ objects, locals = {}, stack = [] }) {
    const ownValues = [locals, ...stack.map((caller) => caller.locals ?? {})].flatMap(Object.values).map(Drawing.reference);
    const isListed = (/** @type {string} */ label) => this.trace.order.length > 0 && ownValues.some(({ is }) => is === label) &&
      objects[label].slots?.every(([, value]) => value !== null && !Drawing.reference(value).to);
    return Object.fromEntries(Object.entries(objects).filter(([label, { rows }]) => !rows && !isListed(label)));
  }

  /**
   * The plan of the whole trace, or if that has too many places for the room, of this move, call or step.
   * @param {number} index @param {Room} room
   */
  planAt(index, room) {
    const { move, call } = this.steps[index];
    /** @type {[string, (step: Step, i: number) => boolean][]} */
    const stretches = [[`${move}`, (step) => step.move === move], [`${move} ${call}`, (step) => step.move === move && step.call === call],
      [`step ${index}`, (_, i) => i === index]];
    let { plan } = this;
    for (const [name, isInside] of stretches) {
      const treePlaces = plan.places.filter((place) => place.startsWith("tree")).length;
      const treeWidth = treePlaces && new TreeLayout(new Drawing(this.memories[index], new Map(), false), plan).leastWidth;
      if (Math.max(plan.labels.length, treePlaces) <= TraceView.MOST_PLACES && treeWidth * room.smallest <= room.width) break;
      plan = this.plans.get(name) ?? new NodePlan(this.memories.filter(isInside), this.plan.labels, this.plan);
      this.plans.set(name, plan);
    }
    return plan;
  }

  /** The height of the tallest picture, among a sample of the steps. @param {Room} room */
  tallestIn(room) {
    const every = Math.ceil(this.steps.length / 40);
    return Math.max(0, ...this.memories.map((memory, i) => {
      if (i % every !== 0 && i !== this.steps.length - 1) return 0;
      const { height, scale } = fitMemory(new Drawing(memory, new Map(), false, { ring: this.ring }), room, this.planAt(i, room));
      return Math.ceil(height * scale) + 1;
    }));
  }

  /** Gives the pictures one height for the whole trace, or stands a tall one beside the code. @param {TraceView[]} views */
  static arrange(views) {
    const key = `${views[0].element.offsetWidth} ${innerHeight} ${views[0].ring}`;
    if (views[0].arrangedFor === key) return;
    views[0].arrangedFor = key;
    for (const { element } of views) element.classList.remove("upright");
    const room = { ...roomIn(find(views[0].element, ".picture")), height: Infinity };
    const [least, best] = [room.smallest, room.largest].map((largest) => Math.max(...views.map((view) => view.tallestIn({ ...room, largest }))));
    for (const { element } of views) {
      element.style.setProperty("--picture", `${Math.max(least, Math.min(best, innerHeight * 0.3))}px`);
      element.classList.toggle("upright", views.length === 1 && room.width >= 900 && least > innerHeight * 0.42);
    }
  }

  /**
   * @param {TraceView[]} views @param {number[]} indices
   * @param {boolean[]} waiting  for the trace beside it
   */
  static showTogether(views, indices, waiting) {
    TraceView.arrange(views);
    views.forEach((view, i) => view.showWords(indices[i], waiting[i]));
    views.forEach((view, i) => view.showPictures(indices[i]));
    const listings = views.map(({ element }) => find(element, ".source"));
    showWhole(listings, ["full", "full smaller", "bare", "bare smaller"], views.length === 2 ? lineUp : undefined);
    for (const listing of listings) scrollToShow(listing, listing.querySelector(".here"));
    if (views.length === 2) {
      listings[1].scrollTop = listings[0].scrollTop;
      scrollToShow(listings[1], listings[1].querySelector(".here"));
    }
  }

  /** @param {number} index */
  show(index, isWaiting = false) {
    TraceView.showTogether([this], [index], [isWaiting]);
  }

  /** @param {number} index @param {boolean} isWaiting */
  showWords(index, isWaiting) {
    const { element, trace } = this;
    const step = this.steps[index];
    const isLast = index >= this.steps.length - 1;
    html`${isLast && Markup.withCode(trace.sentence)}`.into(find(element, ".ending"));
    if (!step) return;

    const state = step.returned ? "has returned" : isWaiting && !isLast ? "is waiting" : "";
    html`Move ${step.move}: <code>${step.call}</code> ${state}`.into(find(element, ".call"));
    const { nameless } = this.drawPicture(index).drawing;
    const hasGrids = Object.keys(TraceView.gridsAround(step, [0, 0], roomIn(find(element, ".grids")))).length > 0;
    const objects = Object.fromEntries(Object.entries(step.objects).filter(([, { rows }]) => hasGrids || !rows));
    drawStepNotes({ ...step, objects }, nameless).into(find(element, ".notes"));
    drawVariables(step, TraceView.changesIn(step)).into(find(element, ".variables"));
    html`${this.boardAt(index)?.caption}`.into(find(element, ".caption"));
    const printed = find(element, ".printed");
    const before = printed.hidden ? "" : this.steps.slice(0, index).map((each) => each.printed ?? "").join("");
    html`${before.slice(-4000)}<mark>${step.printed}</mark>`.into(printed);
    printed.scrollTop = printed.scrollHeight;
    this.showSource(step, this.steps[index - 1], isLast && ["crash", "hang"].includes(trace.ending));
  }

  /** @param {Step} step */
  static changesIn({ changed = [] }) {
    return new Map(changed.map((path) => [path.join("/"), { reads: 0, writes: 1 }]));
  }

  /** @param {number} index */
  drawPicture(index) {
    const drawing = new Drawing(this.memories[index], TraceView.changesIn(this.steps[index]), false, { ring: this.ring });
    const room = roomIn(find(this.element, ".picture"));
    return { drawing, markup: drawMemory(drawing, room, this.planAt(index, room)) };
  }

  /** They take the room that the words have left. @param {number} index */
  showPictures(index) {
    const step = this.steps[index];
    if (!step) return;
    const picture = find(this.element, ".picture");
    this.drawPicture(index).markup.into(picture);
    scrollToShow(picture, picture.querySelector(".place.written") ?? picture.querySelector(".pointer.locals"));
    const board = this.boardAt(index);
    if (board) this.board.show(board);
    const gridRoom = find(this.element, ".grids");
    const room = roomIn(gridRoom);
    const grids = TraceView.gridsAround(step, board?.snake[0] ?? [0, 0], room);
    const drawing = new Drawing({ ...step, objects: grids }, TraceView.changesIn(step), false);
    (Object.keys(grids).length > 0 ? drawMemory(drawing, room) : html``).into(gridRoom);
  }

  /**
   * The board of the rules until the snake has been changed. From then on it has the snake that the
   * variant's segments() gave after this move.
   * @param {number} index
   * @returns {(BoardState & {caption: string}) | undefined}
   */
  boardAt(index) {
    const { move } = this.steps[index];
    const boards = this.trace.moves.find((each) => each.move === move);
    if (!boards) return undefined;
    const soFar = this.steps.slice(0, index + 1).filter((step) => step.move === move);
    const changes = soFar.filter(({ call }) => TraceView.CHANGING_CALL.test(call));
    const isLast = index === this.steps.length - 1 && !["crash", "hang", "limit"].includes(this.trace.ending);
    if (!isLast && !(changes.length > 0 && changes.at(-1)?.returned)) {
      return { ...boards.before, caption: move === 0 ? "The start" : `Before move ${move}` };
    }
    const { snake: right, food } = boards.after;
    const { reported = right, wrong_tiles: tiles = [] } = boards;
    const has = (/** @type {Cell[]} */ cells) => {
      const texts = new Set(cells.map(String));
      return (/** @type {Cell} */ cell) => texts.has(String(cell));
    };
    const snake = reported ?? [];
    const [isRight, isReported, wasThere] = [right, snake, move === 0 ? [] : boards.before.food].map(has);
    const missing = right.filter((cell) => !isReported(cell));
    const extra = snake.filter((cell) => !isRight(cell));
    const wrong = missing.length + extra.length > 0 ? extra : snake.filter((cell, i) => String(cell) !== String(right[i]));
    const when = move === 0 ? "At the start" : `After move ${move}`;
    return {
      snake, missing, wrong: [...wrong, ...tiles],
      food: food.filter((cell) => isLast || wasThere(cell) || soFar.some(({ call }) => call === `put_food(${cell})`)),
      caption: reported === null ? `${when}: no answer` : missing.length + wrong.length + tiles.length > 0 ? `${when}: wrong` : when,
    };
  }

  /**
   * The step's grids, cut down to the tiles that fit around the one that changed, or else the head.
   * @param {Step} step @param {Cell} head @param {Room} room
   */
  static gridsAround({ objects, changed = [] }, head, room) {
    const grids = Object.entries(objects).filter(([, { rows }]) => rows?.length);
    const tiles = (/** @type {number} */ pixels, /** @type {number} */ margin) => Math.floor((pixels / room.smallest - margin) / TileLayout.TILE);
    const [width, height] = [tiles(room.width, 16), Math.min(tiles(room.height / grids.length, SlotLayout.TITLE + 4), 6)];
    return Object.fromEntries((width < 5 || height < 2 ? [] : grids).map(([label, { rows = [], left = 0, top = 0 }]) => {
      const [x, y] = changed.find((path) => path[0] === label && path.length === 3)?.slice(1).map(Number) ?? head;
      const across = Math.max(Math.min(x - left - Math.floor(width / 2), rows[0].length - width), 0);
      const down = Math.max(Math.min(y - top - Math.floor(height / 2), rows.length - height), 0);
      const part = rows.slice(down, down + height).map((row) => row.slice(across, across + width));
      return [label, { rows: part, left: left + across, top: top + down }];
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
    html`${this.trace.sources.length > 1 && html`<p class="file">${this.trace.sources[file]?.name}</p>`}${
      shown.map((text, i) => drawSourceLine(text.slice(margin), { number: first + i, kind: kindOf(first + i) }))}`
      .into(find(this.element, ".source"));
  }
}
