// Checks a student's code. It builds it, and then runs the programs that checker/entry.cpp asks for.
import { Harness } from "./harness.mjs";
import { encode } from "./wasi.mjs";

/**
 * @typedef {object} Exercise as site.cpp writes it
 * @property {string} name
 * @property {string} title
 * @property {string} sheet HTML
 * @property {string} starter
 * @property {string} json its exercise.json, or "" for no exercise
 * @property {{name: string, text: string}[]} games those that are not hidden
 * @property {boolean} hasHiddenGames
 * @property {Record<string, string>} headers the files that it hands out
 *
 * @typedef {{snake: [number, number][], food: [number, number][], heading: string, status: string}} GameMoment
 * @typedef {{width: number, height: number, walls: [number, number][], first: number, moments: GameMoment[]}} FailingGame
 * @typedef {{name: string, result: string, passed: boolean, summary: string, detail: string, line: number, move: number, gameFile: string, game?: FailingGame}} Finding
 * @typedef {Finding & {score: number, weight: number, remark: string}} Part
 * @typedef {{name: string, growth: string, bound: string, meetsBound: boolean, points: [number, number][], limit: [number, number][]}} Cost
 *
 * @typedef {object} Report
 * @property {Finding} build
 * @property {Finding} structure
 * @property {Part[]} parts none if no mark can be given
 * @property {string} score such as "45 of 100"
 * @property {string} notes
 * @property {Cost[]} costs
 * @property {string} results the text of results.json
 * @property {string} output all that the compiler said
 */

export class Checker {
  /** @param {import("./compiler.mjs").Compiler} compiler @param {any} program checker/ as Emscripten loads it */
  constructor(compiler, program) {
    this.compiler = compiler;
    this.program = program;
  }

  /**
   * @param {string} code
   * @param {Exercise} exercise
   * @param {(runs: number) => void} onRun hears of each run of the harness
   * @returns {Report}
   */
  check(code, exercise, onRun = () => {}) {
    /** @type {import("./wasi.mjs").Disk | undefined} */
    let disk;
    /** @type {Harness | undefined} */
    let harness;
    let [runs, compilerOutput] = [0, ""];

    /** The words that entry.cpp and the checker may start a command with. @param {string[]} words @param {string} folder */
    const run = ([name, ...words], folder) => {
      if (name === "build") {
        const source = this.program.FS.readFile(words[0], { encoding: "utf8" });
        const built = this.compiler.build({ "snake.cpp": source, ...exercise.headers });
        [disk, compilerOutput] = [built.disk, built.output];
        harness = built.failure ? undefined : new Harness(this.compiler, disk);
        return { status: built.failure ? 1 : 0, output: built.output, facts: built.failure };
      }
      if (!disk || !harness) throw new Error("nothing has been built");
      if (name === "has-thrown") return { status: harness.hasThrown ? 0 : 1, output: "", facts: "" };
      if (name !== "program") return { ...this.compiler.run(disk, [name, ...words]), facts: "" };
      onRun(++runs);
      return harness.run(this.program.FS.readFile(`${folder}/request`));
    };
    this.program.runProgram = (/** @type {number} */ words, /** @type {number} */ folder) => {
      const [list, path] = [words, folder].map((text) => this.program.UTF8ToString(text));
      const ending = run(list.trimEnd().split("\n"), path);
      const [facts, output] = [ending.facts, ending.output].map((text) => text.replaceAll("\0", " "));
      return this.program.stringToNewUTF8(`${ending.status}\n${encode(facts).length}\n${facts}${output}`);
    };

    return { ...this.ask({ code, exercise }), output: compilerOutput };
  }

  /** @param {object} job for do_job() in checker/entry.cpp @returns {any} */
  ask(job) {
    this.program.FS.writeFile("/job.json", JSON.stringify(job));
    const reply = JSON.parse(this.program.ccall("snake_ask", "string", ["string"], ["/job.json"]));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}
