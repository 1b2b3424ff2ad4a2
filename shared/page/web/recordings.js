// The two sources of frames that a saved page can have. Live play hands its frames to a RaceView itself.

/** @implements {FrameSource} */
class RecordedRace {
  /** @param {HTMLElement} element @param {Recording} recording */
  constructor(element, recording) {
    this.recording = recording;
    this.frames = recording.frames;
    this.title = recording.race.title || "Snake race";
    this.count = this.frames.length;
    this.view = new RaceView(element, recording.race, { hasPlayer: true });
  }

  /** @param {number} index */
  label(index) {
    return `Move ${this.frames[index].move} of ${this.frames[this.count - 1].move}`;
  }

  /** @param {number} index */
  show(index) {
    const frame = this.frames[index];
    const snake = this.recording.trail.slice(frame.trail - frame.length, frame.trail).reverse();
    const food = this.recording.food.filter(([, , from, to = Infinity]) => from <= index && index < to);
    this.view.show({ ...frame, snake, food: food.map(([x, y]) => [x, y]) });
  }

  /** @param {number} index */
  address(index) {
    return { move: String(this.frames[index].move), part: this.view.part, show: this.view.enlarged || "all", ...(this.view.ring && { layout: "ring" }) };
  }

  /** A race that went wrong opens there, on the variant at fault. @param {URLSearchParams} address */
  restore(address) {
    const { fault } = this.frames[this.count - 1];
    const faulty = fault ? this.recording.race.lanes[fault.lane].name : "";
    this.view.ring = address.get("layout") === "ring";
    this.view.choose(address.get("part") ?? "all", address.get("show") ?? faulty);
    if (address.has("move")) return Number(address.get("move")) - this.frames[0].move;
    return fault ? this.count - 1 : 0;
  }

  /** @param {string} key @param {number} index */
  press(key, index) {
    return this.view.press(key) ? index : undefined;
  }
}

/** @implements {FrameSource} */
class RecordedTraces {
  /** @param {HTMLElement} element @param {Trace[]} traces */
  constructor(element, traces) {
    this.element = element;
    this.traces = traces.map(RecordedTraces.unpack);
    // A demo is a function that is no snake, so the game around it means nothing.
    const isDemo = traces[0].sources[0]?.text.includes("SNAKE_DEMO(") ?? false;
    this.title = isDemo ? traces[0].variant : traces[0].game || "Snake trace";
    this.frames = framesOf(this.traces);
    this.count = this.frames.length;
    this.shown = 0;
    /** Whether the first array is drawn as a ring. */
    this.ring = false;
    element.classList.add("view", "trace");
    element.classList.toggle("beside", traces.length > 1);
    element.classList.toggle("demo", isDemo);
    html`${traces.map((_, i) => html`<section class="pane" data-pane="${i}"></section>`)}${drawHelp("trace", true)}`.into(element);
    this.views = this.traces.map((trace, i) => new TraceView(find(element, `[data-pane="${i}"]`), trace));
    new ResizeObserver(() => requestAnimationFrame(() => this.show(this.shown))).observe(element);
  }

  /** @param {Trace} trace @returns {Trace} */
  static unpack(trace) {
    if (!trace.packed) return trace;
    /** @type {Partial<Step>} */
    let last = {};
    const steps = trace.steps.map(({ printed, returned, skipped, objects = {}, gone = [], ...rest }) => {
      const all = { ...last.objects, ...objects };
      for (const label of gone) delete all[label];
      const step = { ...last, ...rest, objects: all };
      last = step;
      return { ...step, printed, returned, skipped };
    });
    return { ...trace, steps };
  }

  /** @param {number} index */
  label(index) {
    return `Step ${index + 1} of ${this.count}`;
  }

  /** @param {number} index */
  show(index) {
    this.shown = index;
    const frame = this.frames[index];
    for (const view of this.views) view.ring = this.ring;
    TraceView.showTogether(this.views, frame, frame.map((step, i) => (this.frames[index + 1] ?? frame)[i] === step));
  }

  /** @param {number} index */
  address(index) {
    return { step: String(index + 1), ...(this.ring && { layout: "ring" }) };
  }

  /** The steps that a frame shows. @param {number} index */
  stepsAt(index) {
    return this.traces.flatMap(({ steps }, i) => steps.at(this.frames[index][i]) ?? []);
  }

  /** @param {URLSearchParams} address */
  restore(address) {
    const [step, move, name] = ["step", "move", "function"].map((key) => address.get(key));
    this.ring = address.get("layout") === "ring";
    if (step !== null) return step === "last" ? this.count - 1 : Number(step) - 1;
    if (move !== null || name !== null) {
      return this.frames.findIndex((_, index) => this.stepsAt(index).some((each) =>
        (move === null || each.move === Number(move)) && (name === null || each.function === name)));
    }
    const faulty = Math.max(this.traces.findIndex(({ fault }) => fault), 0);
    return this.frames.findIndex((frame) => frame[faulty] === (this.traces[faulty].open ?? 0));
  }

  /** @param {string} key @param {number} index */
  press(key, index) {
    if (key === "?") {
      showHelp(this.element);
      return index;
    }
    if (key === "o") {
      this.ring = !this.ring;
      this.show(index);
      return index;
    }
    if (key !== "ArrowDown" && key !== "ArrowUp") return undefined;
    const callAt = (/** @type {number} */ at) => this.stepsAt(at).map(({ move, call }) => `${move} ${call}`).join();
    const direction = key === "ArrowDown" ? 1 : -1;
    let at = index + direction;
    while (at > 0 && at < this.count - 1 && callAt(at) === callAt(at - 1)) at += direction;
    return at;
  }
}
