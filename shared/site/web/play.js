// The Play page: joins the engine to the clock, the controls and the page's RaceView.
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function control(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Text that stays the same is left alone, so a screen reader does not read it again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const element = control(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

class LiveGame {
  /** @type {GameEngine} */
  #engine;
  /** @type {GameChoices} */
  #choices;
  /** @type {GameRequest} */
  request = { structure: "race", flags: {} };
  /** @type {RaceView | undefined} */
  view;
  /** @type {WorkChart | undefined} */
  #chart;
  /** @type {Moment | undefined} */
  #moment;
  /** @type {Bookmark | undefined} the last steered game that another one replaced */
  #before;
  #timer = 0; // 0 while no tick is on its way

  /** @param {GameEngine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#choices = engine.choices();
    control("rule-sets", HTMLElement).append(
      ...this.#choices.rules.map((name) => new Option(name, `rules=${name}`)),
    );
    control("combinations", HTMLElement).append(
      ...this.#choices.combinations.map((name) => new Option(name)),
    );
    control("levels", HTMLElement).append(
      ...this.#choices.levels.map(({ name, title }, i) => new Option(`${i + 1}. ${title}`, `level=${name}`)),
    );
  }

  /**
   * If the game is refused, the page says why and the old game stays.
   * @param {Bookmark} bookmark
   * @param {() => void} [onStart]
   */
  start(bookmark, onStart) {
    this.pause();
    const left = this.#bookmark();
    this.#ask(() => this.#engine.start(bookmark), (game) => {
      this.offerBack(left);
      this.#begin(bookmark, game);
      onStart?.();
    });
  }

  /** @param {Bookmark} bookmark @param {NewGame} game */
  #begin(bookmark, game) {
    this.request = bookmark.request;
    const old = this.view;
    old?.close();
    this.view = new RaceView(control("view", HTMLElement), game.race);
    if (old && old.race.lanes.length > 1) this.view.choose(old.part, old.enlarged);
    this.#chart = game.race.lanes.length > 1 ? new WorkChart(game.race.lanes) : undefined;
    if (this.#chart) find(this.view.element, "aside .parts").before(this.#chart.element);
    this.#moment = undefined;
    setText("message", game.warnings.join("\n"));
    this.#show(game.moment);
    this.showChoices();
  }

  /**
   * Starts a game that the player chose, and shows it in the address. A frame keeps the one it was given.
   * @param {Bookmark} bookmark
   */
  choose(bookmark) {
    this.start(bookmark, () => IS_FRAMED || history.replaceState(null, "", addressOfRequest(bookmark.request)));
  }

  /** @param {Bookmark | undefined} bookmark a game that was left; it is kept if someone steered it */
  offerBack(bookmark) {
    if (bookmark?.steered) this.#before = bookmark;
    control("before", HTMLElement).hidden = !this.#before;
  }

  /** @returns {boolean} false if leaving the page now would lose a game */
  keep() {
    const current = this.#bookmark();
    return !current || keepGames({ hash: location.hash, current, before: this.#before }) || !current.steered;
  }

  /** @param {string} key one of the page's keys, in lower case */
  press(key) {
    if (key === "n") {
      const level = this.#moment?.session.nextLevel;
      if (level) this.choose({ request: { structure: this.request.structure, flags: { level } } });
    } else if (key === "b") {
      const before = this.#before;
      this.#before = undefined;
      if (before) this.choose(before);
    } else if (key === "r" && this.request.file && this.#moment?.session.level) {
      // A friend's recording of a level gives way to the level itself.
      const { structure, flags } = this.request;
      this.choose({ request: { structure, flags: { ...flags, level: this.#moment.session.level } } });
    } else {
      if (key === "r") this.offerBack(this.#bookmark());
      // The terminal's key for the autopilot is Tab, which a web page needs for its controls.
      this.#advance(() => this.#engine.press(key === "o" ? "\t" : key));
    }
  }

  /** @returns {void} */
  pause() {
    if (this.#moment?.session.phase === "running") this.press("p");
  }

  /** Pauses a game that needs keys when they go elsewhere. */
  noticeFocus() {
    const session = this.#moment?.session;
    if (!document.hasFocus() && !session?.autopilot && !session?.replaying) this.pause();
    if (this.#moment) setText("status", this.#advice(this.#moment));
  }

  /** @returns {Bookmark | undefined} */
  #bookmark() {
    return this.#moment && { request: this.request, ...this.#engine.progress() };
  }

  /**
   * @template Reply
   * @param {() => Reply | Promise<Reply>} question for the engine
   * @param {(reply: Reply) => void} use
   */
  #ask(question, use) {
    const refuse = (/** @type {unknown} */ error) => {
      this.showChoices();
      this.showError(error);
    };
    try {
      const reply = question();
      if ("then" in Object(reply)) Promise.resolve(reply).then(use).catch(refuse);
      else use(/** @type {Reply} */ (reply));
    } catch (error) {
      refuse(error);
    }
  }

  /**
   * @param {() => Moment | Promise<Moment>} action
   * @param {number} [time] when it should have happened, as performance.now() counts
   */
  #advance(action, time) {
    this.#ask(action, (moment) => this.#show(moment, time));
  }

  /**
   * Counting from when each tick was due keeps the pace steady. Lost time is not made up for.
   * @param {number} time
   */
  #tickAt(time) {
    const due = Math.max(time, performance.now());
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#advance(() => this.#engine.tick(), due);
    }, due - performance.now());
  }

  /**
   * @param {Moment} moment
   * @param {number} time
   */
  #show(moment, time = performance.now()) {
    const { session, frame } = moment;
    const paceChanged = session.movesPerTick !== this.#moment?.session.movesPerTick;
    if (frame.score !== this.#moment?.frame.score) this.#engine.keepScores();
    const unmet = session.unmet.join("\n");
    if (unmet && unmet !== this.#moment?.session.unmet.join("\n")) setText("message", unmet);
    this.#moment = moment;
    if (session.phase !== "running" || paceChanged) {
      clearTimeout(this.#timer);
      this.#timer = 0;
    }
    if (session.phase === "running" && !this.#timer) this.#tickAt(time + session.tickMs);

    this.#chart?.show(session.work);
    this.view?.show({ ...frame, route: session.route });
    const movesPerSecond = (1000 * session.movesPerTick) / session.tickMs;
    setText("speed", `${movesPerSecond.toFixed(movesPerSecond < 100 ? 1 : 0)} moves/s`);
    setText("best", `Best score ${session.best}${this.#engine.canKeepScores ? "" : " (not kept here)"}`);
    setText("uncounted", session.scoreCounts ? "" : "This score does not count.");
    setText("pause", session.phase === "running" ? "Pause" : "Play");
    setText("status", this.#advice(moment));
    control("fast", HTMLElement).setAttribute("aria-pressed", String(session.fast));
    control("autopilot", HTMLElement).setAttribute("aria-pressed", String(session.autopilot));
    control("route", HTMLElement).setAttribute("aria-pressed", String(session.showsRoute));
    control("next", HTMLElement).hidden = !session.nextLevel;
    document.body.dataset.phase = session.phase;
  }

  /**
   * @param {Moment} moment
   * @returns {string} what the player can do now
   */
  #advice({ session, frame }) {
    const press = IS_FRAMED && !document.hasFocus() ? "Click the board, then press an arrow key" : "Press an arrow key";
    const steer = matchMedia("(pointer: coarse)").matches ? "Swipe or tap an arrow" : press;
    switch (session.phase) {
      case "waiting":
        return `${this.#choices.levels.find(({ name }) => name === session.level)?.idea ?? ""} ${steer} to start.`;
      case "paused":
        return `Paused. ${steer} to steer from here.`;
      case "over":
        return frame.status === "won"
          ? `You won, with a score of ${frame.score}!`
          : `Game over, with a score of ${frame.score}. Restart, or step back and try another way.`;
      default:
        if (session.autopilotTrouble) return session.autopilotTrouble;
        if (session.replaying) return `This is a replay. ${steer} to take over.`;
        if (session.autopilot) return `The autopilot is steering. ${steer} to take over.`;
        if (session.showsRoute) return "The route shows when the autopilot is on.";
        return session.scoreCounts ? "Eat the food. Do not hit a wall or yourself." : "Restart to play for a best score.";
    }
  }

  /** Sets the two lists to the game that is on the board. */
  showChoices() {
    const { structure, flags, file } = this.request;
    const level = this.#moment?.session.level;
    const games = control("game", HTMLSelectElement);
    games.options[0].text = file?.name ?? "";
    games.value = level ? `level=${level}` : file ? "" : `rules=${flags.rules ?? this.#choices.rules[0]}`;
    control("structure", HTMLSelectElement).value = structure;
    if (this.#moment) setText("status", this.#advice(this.#moment));
  }

  /** @param {unknown} error */
  showError(error) {
    setText("message", error instanceof Error ? error.message : String(error));
  }
}
