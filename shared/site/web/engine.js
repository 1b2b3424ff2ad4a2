// The C++ game (../engine.cpp), as JavaScript sees it. No rule of the game is written here.
"use strict";

/**
 * @typedef {object} SessionState
 * @property {"waiting" | "running" | "paused" | "over"} phase
 * @property {number} best
 * @property {boolean} scoreCounts whether the player has made every move, and taken none back
 * @property {CostPlots} work
 * @property {boolean} autopilot
 * @property {boolean} replaying
 * @property {boolean} fast
 * @property {number} tickMs
 * @property {number} movesPerTick
 * @property {string} level its name, or "" if the game is not a level
 * @property {string} nextLevel the level that a win offers, or ""
 * @property {boolean} showsRoute
 * @property {Cell[]} route
 * @property {string} autopilotTrouble a sentence if it is stuck or cannot promise a win, or ""
 * @property {string[]} unmet the file's expect- lines that failed
 *
 * @typedef {{session: SessionState, frame: Frame}} Moment
 * @typedef {{race: Race, warnings: string[], moment: Moment}} NewGame
 * @typedef {Omit<Engine, "start" | "press" | "tick"> & {start(bookmark: Bookmark): NewGame | Promise<NewGame>,
 *   press(letter: string): Moment | Promise<Moment>, tick(): Moment | Promise<Moment>}} GameEngine Write's is in a Worker
 * @typedef {{rules: string[], levels: {name: string, title: string, idea: string}[], combinations: string[]}} GameChoices
 */

/** Every method throws an Error with the terminal's own message if the game refuses something. */
class Engine {
  static #SCORE_FOLDER = "/data/snake-suite";
  static #SCORE_FILE = `${Engine.#SCORE_FOLDER}/scores.json`;
  static #SCORE_KEY = "snake-suite-scores";

  /** @type {WasmModule} */
  #wasm;
  #scores = ""; // the score file as it was last stored or loaded
  canKeepScores = true;

  /** @param {WasmModule} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    wasm.FS.mkdirTree(Engine.#SCORE_FOLDER);
    wasm.FS.mkdirTree("/games");
    wasm.FS.chdir("/games");
    this.#loadScores();
    addEventListener("storage", () => this.#loadScores()); // another tab has a new best score
    addEventListener("pageshow", () => this.#loadScores()); // or got one while this page slept
  }

  /** @returns {Promise<Engine>} */
  static async load() {
    const text = atob(loadEngine.gzippedWasm);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const wasmBinary = await new Response(unzipped).arrayBuffer();
    return new Engine(await loadEngine({ wasmBinary, preRun: [(wasm) => (wasm.ENV.XDG_DATA_HOME = "/data")] }));
  }

  /** @returns {GameChoices} */
  choices() {
    return this.#call("snake_choices");
  }

  /**
   * @param {Bookmark} bookmark
   * @returns {NewGame}
   */
  start({ request: { structure, flags, file }, progress = "" }) {
    const words = Object.entries(flags).map(([flag, value]) => (value ? `--${flag}=${value}` : `--${flag}`));
    const name = file && /^[^-./\0][^/\0]{0,99}$/.test(file.name) ? file.name : "game.snake";
    if (file) {
      this.#wasm.FS.writeFile(name, file.contents);
      words.push(name);
    }
    try {
      return this.#call("snake_start", structure, JSON.stringify(words), progress);
    } finally {
      if (file) this.#wasm.FS.unlink(name);
    }
  }

  /**
   * @param {string} letter a key of the terminal game
   * @returns {Moment}
   */
  press(letter) {
    return this.#call("snake_press", letter.charCodeAt(0));
  }

  /** @returns {Moment} */
  tick() {
    return this.#call("snake_tick");
  }

  /** @returns {Omit<Bookmark, "request">} */
  progress() {
    return this.#call("snake_progress");
  }

  /** @returns {string} the game so far, as the text of a game file */
  recording() {
    return this.#call("snake_recording");
  }

  /** Copies the game's score file into the browser's storage. */
  keepScores() {
    try {
      const scores = this.#wasm.FS.readFile(Engine.#SCORE_FILE, { encoding: "utf8" });
      if (scores !== this.#scores) localStorage.setItem(Engine.#SCORE_KEY, scores);
      this.#scores = scores;
    } catch {
      // There is no score yet, or this browser stores nothing. The game goes on without.
    }
  }

  /** @returns {void} */
  #loadScores() {
    try {
      const scores = localStorage.getItem(Engine.#SCORE_KEY);
      if (scores) this.#wasm.FS.writeFile(Engine.#SCORE_FILE, scores);
      this.#scores = scores ?? "";
    } catch {
      this.canKeepScores = false;
    }
  }

  /**
   * @param {string} name
   * @param {(string | number)[]} values
   * @returns {any}
   */
  #call(name, ...values) {
    const types = values.map((value) => typeof value);
    const reply = JSON.parse(this.#wasm.ccall(name, "string", types, values));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}
