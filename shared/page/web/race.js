// Draws one frame of a race or of live play: the board, and each structure's costs, memory and code.

class RaceView {
  /** The parts of a move, in the order of a Touch in probe.hpp. */
  static PARTS = [
    { name: "check", calls: ["at", "tail"] },
    { name: "move", calls: ["move_to", "grow_to"] },
    { name: "food", calls: ["choose_food", "put_food"] },
  ];
  static CHOICES = ["check", "move", "food", "all"];

  /** A page whose reader has no terminal replaces this. @param {string} words for the command */
  static howToTrace = (words) => `See it line by line: \`./run trace ${words}\``;

  /** @param {HTMLElement} element @param {Race} race */
  constructor(element, race, { hasPlayer = false } = {}) {
    this.element = element;
    this.race = race;
    this.part = "all";
    /** The name of the structure that is enlarged, or "". */
    this.enlarged = race.lanes.length === 1 ? race.lanes[0].name : "";
    /** @type {Frame | undefined} */
    this.frame = undefined;
    /** Whether an enlarged ring is drawn as a ring. */
    this.ring = false;
    this.onChoice = () => {};

    element.classList.add("view", "race");
    element.innerHTML = this.skeleton(hasPlayer).text;
    this.board = find(element, ".board");
    this.boardPainter = new Board(this.board, race.board);
    this.lanes = race.lanes.map((_, i) => find(element, `.lane[data-lane="${i}"]`));
    element.onclick = ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.part) this.choose(button.dataset.part, this.enlarged);
      else if (button?.dataset.key) this.press(button.dataset.key);
    };
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.redraw()));
    this.resizes.observe(element);
  }

  /** @param {boolean} hasPlayer */
  skeleton(hasPlayer) {
    const { lanes } = this.race;
    return html`<aside>
        <div class="board"></div>
        <p class="score"></p>
        <p class="story"></p>
        <div class="parts" role="group" aria-label="The part of the move to show">${RaceView.CHOICES.map((part) =>
          html`<button type="button" data-part="${part}">${part}</button>`)}</div>
        <div class="costs"></div>
        <dl class="terms">
          <dt>4,1</dt><dd>column 4, row 1</dd>
          <dt>A, B</dt><dd>the address of a node</dd>
          <dt>hop</dt><dd>one pointer followed</dd>
          <dt>alloc</dt><dd>one call of <code>new</code></dd>
          <dt>check</dt><dd>what is in the next cell?</dd>
          <dt>game</dt><dd>all the moves so far</dd>
        </dl>
        <p class="legend"><span><b class="sample read">R</b> read</span> <span><b class="sample written">W</b> written</span>
          <button type="button" data-key="?" aria-label="Help: what the signs mean">Help</button></p>
      </aside>
      <div class="lanes">
        <p class="ending wrong" role="status"></p>
        ${lanes.length > 1 && html`<nav aria-label="The structure to show">${["all", ...lanes.map(({ name }) => name)].map((name, i) =>
          html`<button type="button" data-key="${i}">${name}</button>`)}</nav>`}
        ${lanes.map(({ title }, i) => html`<section class="lane" data-lane="${i}">
          <h2>${title}</h2>
          <div class="costs"></div>
          <div class="picture"></div>
          <p class="notes"></p>
          <button type="button" class="enlarge" data-key="${i + 1}" aria-label="Enlarge ${title} and see its code">Code</button>
          <div class="source functions" tabindex="0" role="group" aria-label="The code"></div>
        </section>`)}
      </div>${drawHelp("race", hasPlayer)}`;
  }

  close() {
    this.resizes.disconnect();
    this.frame = undefined;
    this.element.onclick = null;
  }

  /** Returns whether the key is one of the view's. @param {string} key */
  press(key) {
    const { lanes } = this.race;
    const { CHOICES } = RaceView;
    if (key === "?") {
      showHelp(this.element);
    } else if (key === "o") {
      this.ring = !this.ring;
      this.choose(this.part, this.enlarged);
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      const next = CHOICES.indexOf(this.part) + (key === "ArrowDown" ? 1 : CHOICES.length - 1);
      this.choose(CHOICES[next % CHOICES.length], this.enlarged);
    } else if (/^\d$/.test(key) && Number(key) <= lanes.length) {
      const hadFocus = this.element.contains(document.activeElement) && !document.activeElement?.closest("aside");
      this.choose(this.part, lanes[Number(key) - 1]?.name ?? "");
      if (hadFocus) find(this.element, this.enlarged ? "nav [aria-pressed=true]" : ".enlarge").focus();
    } else {
      return false;
    }
    return true;
  }

  /** @param {string} part @param {string} enlarged */
  choose(part, enlarged) {
    const { lanes } = this.race;
    this.part = RaceView.CHOICES.includes(part) ? part : "all";
    if (lanes.length > 1) this.enlarged = lanes.some(({ name }) => name === enlarged) ? enlarged : "";
    this.redraw();
    this.onChoice();
  }

  redraw() {
    if (this.frame) this.show(this.frame);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { element, race } = this;
    this.frame = frame;
    const chosen = race.lanes.findIndex(({ name }) => name === this.enlarged);
    element.classList.toggle("enlarged", chosen >= 0);
    element.classList.toggle("round", chosen >= 0 && this.isRound(chosen));
    for (const button of element.querySelectorAll(".parts button, nav button")) {
      const isOn = button.getAttribute("data-part") === this.part || button.getAttribute("data-key") === String(chosen + 1);
      button.setAttribute("aria-pressed", String(isOn));
    }
    html`Length <b>${frame.length}</b> Score <b>${frame.score}</b>`.into(find(element, ".score"));
    html`${this.story(frame)}`.into(find(element, ".story"));
    html`${frame.fault && this.faultInWords(frame.fault, frame.move)}`.into(find(element, ".ending"));

    // All text is in place before anything is measured, so that the browser lays the page out once.
    const shown = this.lanes.flatMap((lane, i) => {
      lane.hidden = chosen >= 0 && i !== chosen;
      lane.classList.toggle("wrong", frame.fault?.lane === i);
      if (lane.hidden) return [];
      const accesses = this.accessesIn(frame.lanes[i].memory);
      this.costTable(race.lanes[i], frame.lanes[i]).patch(find(chosen < 0 ? lane : find(element, "aside"), ".costs"));
      this.notes(race.lanes[i], frame.lanes[i], accesses).into(find(lane, ".notes"));
      return [{ i, accesses, picture: find(lane, ".picture") }];
    });
    const rooms = shown.map(({ picture }) => roomIn(picture));
    this.boardPainter.show(frame);
    shown.forEach(({ i, accesses, picture }, place) => {
      const { memory } = frame.lanes[i];
      (memory.problem === undefined
        ? drawMemory(new Drawing(memory, accesses, true, { ring: this.isRound(i) }), rooms[place])
        : RaceView.withoutPicture(race.lanes[i], memory.problem)).patch(picture);
    });
    if (chosen >= 0) this.showSource(chosen, frame.lanes[chosen]);
  }

  /** Only a ring has stale slots. @param {number} lane */
  isRound(lane) {
    return this.ring && this.enlarged !== "" && this.frame?.lanes[lane].memory.objects?.slots?.stale !== undefined;
  }

  /** What the chosen part read and wrote. @param {Memory} memory */
  accessesIn({ touched = {} }) {
    const parts = [0, 1, 2].filter((i) => this.part === "all" || this.part === RaceView.PARTS[i].name);
    return new Map(Object.entries(touched).map(([path, counts]) => {
      const sum = (/** @type {number} */ offset) => parts.reduce((total, i) => total + counts[2 * i + offset], 0);
      return [path, { reads: sum(0), writes: sum(1) }];
    }));
  }

  /** @param {Frame} frame */
  story({ move, status, heading, snake, lanes }) {
    const { calls } = lanes[this.race.leader];
    if (status === "hit_wall") return "The snake hits a wall.";
    if (status === "hit_self") return "The snake hits itself.";
    if (status === "won") return "The snake has won.";
    if (move === 0) return `The head starts at ${snake[0]}.`;
    const action = `The snake ${calls.grow_to ? "grows" : "moves"} ${heading} to ${snake[0]}`;
    if (calls.tail) return `${action}, which its tail leaves.`;
    return calls.put_food ? `${action}. New food is placed.` : `${action}.`;
  }

  /** @param {Fault} fault @param {number} move */
  faultInWords({ lane, sentence, next }, move) {
    const words = `${this.race.lanes[lane].name} GAME.snake --move ${next ? move + 1 : move}`;
    return Markup.withCode(`${sentence}\n${RaceView.howToTrace(words)}`);
  }

  /** @param {Racer} racer @param {LaneFrame} lane */
  costTable({ tracked }, { calls, total }) {
    /** @type {(names: string[]) => Cost | undefined} */
    const costOf = (names) => {
      const costs = names.flatMap((name) => (calls[name] ? [calls[name]] : []));
      return costs.length ? costs.reduce((sum, cost) => sum.map((count, i) => count + cost[i])) : undefined;
    };
    /** @type {(count: number) => string} */
    const short = (count) => (count < 1e4 ? String(count) : count < 1e6 ? `${Math.floor(count / 1e3)}k` : `${(count / 1e6).toFixed(count < 1e7 ? 1 : 0)}M`);
    /** @type {(name: string, cost: Cost | undefined) => Markup} */
    const row = (name, cost) => html`<tr data-row="${name}" class="${name === this.part && "chosen"}"><th scope="row">${name}</th>${
      !tracked && cost && html`<td colspan="3" class="zero">not tracked</td>`}${
      (cost ?? [NaN, NaN, NaN, NaN]).slice(tracked || !cost ? 0 : 3).map((count) =>
        html`<td class="${!count && "zero"}" title="${cost ? count : "not in this move"}">${cost ? short(count) : "·"}</td>`)}</tr>`;
    return html`<table><tr><td></td>${["reads", "writes", "hops", "allocs"].map((name) => html`<th scope="col">${name}</th>`)}</tr>
      ${RaceView.PARTS.map(({ name, calls: names }) => row(name, costOf(names)))}
      ${row("all", costOf(Object.keys(calls)))}${row("game", total)}</table>`;
  }

  /** What the picture cannot show. @param {Racer} racer @param {LaneFrame} lane @param {Map<string, Accesses>} accesses */
  notes({ tracked, food }, { calls, tries, memory }, accesses) {
    /** @type {(path: string) => Markup} */
    const counts = (path) => {
      const { reads = 0, writes = 0 } = accesses.get(path) ?? {};
      return html`<span class="sample ${reads > 0 && "read"}">${Markup.count(reads, "read")}</span>
        <span class="sample ${writes > 0 && "written"}">${Markup.count(writes, "write")}</span>`;
    };
    const grid = Object.keys(memory.members ?? {}).find((name) => Drawing.reference(memory.members[name]).is === "grid");
    const { reads = 0, writes = 0 } = accesses.get("elsewhere") ?? {};
    return html`${tracked && grid && html`<span data-path="grid"><code>${grid}</code> ${counts("grid")}</span>`}
      ${reads + writes > 0 && html`<span data-path="elsewhere">not drawn ${counts("elsewhere")}</span>`}
      ${calls.choose_food && html`<b class="tries"><i class="tile food"></i> ${food ? html`<span>Food by</span> ${food}` : "Food"}: ${
        food === "shuffle" || food === "index" ? Markup.count(tries, "pick") : Markup.count(tries, "try", "tries")}</b>`}`;
  }

  /** @param {Racer} racer @param {string} problem */
  static withoutPicture({ name }, problem) {
    const reason = problem ? `${problem}.` : "This variant has no `diagram()`, so its memory is not drawn here.";
    return html`<p class="no-picture">${Markup.withCode(`${reason} ${RaceView.howToTrace(name)}`)}</p>`;
  }

  /** @param {number} index @param {LaneFrame} lane */
  showSource(index, { calls }) {
    const { source } = this.race.lanes[index];
    const moved = calls.move_to || calls.grow_to || !calls.at;
    const name = this.part !== "all" ? this.part : moved ? "move" : "check";
    const names = RaceView.PARTS.find((part) => part.name === name)?.calls ?? [];
    const called = names.filter((call) => calls[call]);
    const functions = new Set((called.length ? called : names.slice(0, 1)).flatMap((call) => source[call]));
    const element = find(this.lanes[index], ".source");
    element.classList.toggle("idle", called.length === 0);
    const isNew = html`${[...functions].map((text) =>
      html`<div class="function">${text.trimEnd().split("\n").map((line) => drawSourceLine(line))}</div>`)}`.into(element);
    const size = `${element.offsetWidth}x${element.offsetHeight}`;
    if (isNew || element.dataset.size !== size) showWhole([element], ["full", "full smaller", "wrapped smaller", "bare", "bare smaller", "bare smaller columns", "bare smaller"]);
    element.dataset.size = size;
  }
}
