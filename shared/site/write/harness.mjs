// Runs a student's program, once per request of the checker. runtime/ is the other half of this.
import { startOfCode } from "./object.mjs";
import { Disk, Exit, Process, encode } from "./wasi.mjs";

// What browsers say when they stop a program, in the order of kTraps in runtime/faults.cpp.
const TRAPS = [/call stack|recursion/i, /unreachable/i, /by zero/i, /./];
const MOST_TRACES = 100_000;
const MOST_FRAMES = 30;

/** The places in the program's file of the calls on a stack, the innermost first. @param {Error} trace */
function offsetsIn(trace) {
  const frames = [...(trace.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g)];
  return frames.slice(0, MOST_FRAMES).map((frame) => Number(frame[1]));
}

export class Harness {
  hasThrown = false;
  /** @type {Map<number, string[]>} by offset, "LINE|FILE|FUNCTION" for it and each call that it is inlined in */
  #places = new Map();

  /** @param {import("./compiler.mjs").Compiler} compiler @param {Disk} disk from its build() */
  constructor(compiler, disk) {
    this.compiler = compiler;
    this.disk = disk;
    this.module = new WebAssembly.Module(/** @type {BufferSource} */ (disk.read("program")));
    Object.assign(Error, { stackTraceLimit: MOST_FRAMES + 2 });
  }

  /** @param {Uint8Array} request */
  run(request) {
    const { process, call } = this.load(request);
    return { status: call("_start") ?? 0, facts: process.facts, output: process.output };
  }

  /** A new process that has not started. @param {Uint8Array} request @param {Record<string, Function>} more that it may call */
  load(request, more = {}) {
    const folder = new Disk();
    folder.write("request", request);
    const process = new Process(folder, ["harness"], 16 << 20);
    const traces = [new Error()];
    /** @type {(error: Error) => number} */
    const keep = (error) => traces.push(error) - 1;
    const program = process.load(this.module, {
      page: {
        ...more,
        takeTrace: () => (traces.length < MOST_TRACES ? keep(new Error()) : 0),
        /** @param {number} trace */
        printTrace: (trace) => {
          const frames = this.#framesOf(traces[trace], []);
          process.print(encode(frames.map((frame, i) => `#${i}|${frame}\n`).join("")));
        },
        /** @param {number} trace @param {number} text @param {number} room */
        describeTrace: (trace, text, room) => {
          const [frame = "0||"] = this.#framesOf(traces[trace], traces.slice(trace, trace + 4096));
          new TextEncoder().encodeInto(frame, process.bytes(text, room));
        },
        noteThrow: () => (this.hasThrown = true),
      },
    });
    /** Gives the program's status if it has ended. @type {(name: string, ...values: number[]) => number | undefined} */
    const call = (name, ...values) => {
      try {
        program[name](...values);
        return undefined;
      } catch (error) {
        if (error instanceof Exit) return error.status;
        const isTrap = error instanceof WebAssembly.RuntimeError || TRAPS[0].test(String(error));
        if (!isTrap) throw error;
        if (name === "snake_report_trap") return 1; // its memory is too damaged to report
        return call("snake_report_trap", TRAPS.findIndex((words) => words.test(String(error))), keep(/** @type {Error} */ (error)));
      }
    };
    return { process, call };
  }

  /**
   * Only the student's file has lines, so the harness's frames drop out.
   * @param {Error} trace
   * @param {Error[]} later traces that will be asked for too, since each start of the tool takes time
   */
  #framesOf(trace, later) {
    const offsets = offsetsIn(trace);
    if (offsets.some((offset) => !this.#places.has(offset))) {
      this.#lookUp([...new Set([trace, ...later].flatMap(offsetsIn))].filter((offset) => !this.#places.has(offset)));
    }
    return offsets.flatMap((offset) => this.#places.get(offset) ?? []);
  }

  /**
   * The tool counts from the start of the code to find a line, but from the start of the file to name
   * a function. So it is asked twice about each offset.
   * @param {number[]} offsets
   */
  #lookUp(offsets) {
    const start = startOfCode(this.disk.read("program"));
    const addresses = offsets.flatMap((offset) => [Math.max(offset - start, 0), offset]).map((address) => `0x${address.toString(16)}`);
    const { output } = this.compiler.run(this.disk, ["symbolizer", "--output-style=JSON", "--obj=program", ...addresses]);
    /** @type {{Symbol: {Line: number, FileName: string, FunctionName: string}[]}[]} */
    const found = JSON.parse(output);
    for (const [i, offset] of offsets.entries()) {
      const frames = found[2 * i].Symbol;
      frames[frames.length - 1].FunctionName = found[2 * i + 1].Symbol.at(-1)?.FunctionName ?? "";
      this.#places.set(offset, frames.filter((frame) => frame.FileName !== "").map((frame) => `${frame.Line}|${frame.FileName}|${frame.FunctionName}`));
    }
  }
}
