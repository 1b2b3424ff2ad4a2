// The page's side of worker.mjs. It fetches the compiler once, and keeps it in the browser's cache.

/** @typedef {import("./checker.mjs").Report} Report */

/** @param {(done: number, whole: number) => void} onProgress in bytes */
async function fetchParts(onProgress) {
  const folder = new URL("write/", location.href);
  const cache = await globalThis.caches?.open(`snake-suite-compiler ${folder.pathname}`).catch(() => undefined);
  const whole = PARTS.reduce((sum, part) => sum + part.bytes, 0);
  let done = 0;
  const parts = await Promise.all(PARTS.map(async ({ file, bytes }) => {
    const address = new URL(file, folder);
    const kept = await cache?.match(address).then((response) => response?.blob()).catch(() => undefined);
    if (kept?.size === bytes) {
      done += bytes;
      return kept;
    }
    const counter = new TransformStream({
      transform(piece, out) {
        onProgress((done += piece.length), whole);
        out.enqueue(piece);
      },
    });
    const response = await fetch(address);
    const part = new Blob([await new Response(response.body?.pipeThrough(counter)).arrayBuffer()]);
    if (!response.ok || part.size !== bytes) throw new Error(`${file} is missing or damaged`);
    await cache?.put(address, new Response(part)).catch(() => {}); // it is then fetched again next time
    return part;
  }));
  for (const request of (await cache?.keys().catch(() => undefined)) ?? []) {
    if (!PARTS.some(({ file }) => request.url.endsWith(file))) await cache?.delete(request);
  }
  return parts;
}

export class Workshop {
  /** @type {Promise<Blob[]> | undefined} */
  #parts;
  /** @type {Worker | undefined} */
  #worker;
  #onProgress;

  /** @param {(done: number, whole: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** Throws an Error for the student. The next call then tries again. */
  async prepare() {
    try {
      const parts = await (this.#parts ??= fetchParts(this.#onProgress));
      if (!this.#worker) {
        this.#worker = new Worker(`write/worker.js?for=${PARTS.at(-1)?.file}`);
        this.#worker.postMessage({ parts });
      }
      return this.#worker;
    } catch (error) {
      this.#parts = undefined;
      throw new Error(`The compiler could not be fetched (${error}). Connect to the network, and reload this page.`, { cause: error });
    }
  }

  /**
   * Gives nothing if it was stopped.
   * @param {{code: string, exercise: import("./checker.mjs").Exercise}} job
   * @param {AbortSignal} stop
   * @param {(runs: number) => void} onRun
   * @returns {Promise<Report | undefined>}
   */
  check(job, stop, onRun) {
    return new Promise((resolve, reject) => {
      stop.onabort = () => resolve(undefined);
      this.prepare().then((worker) => {
        if (stop.aborted) return;
        const end = () => {
          worker.terminate();
          this.#worker = undefined;
        };
        /** @param {string} cause */
        const fail = (cause) => {
          end();
          reject(new Error(`The checker itself failed, so there is no mark (${cause}). Close other tabs, and check again.`));
        };
        stop.onabort = () => (end(), resolve(undefined));
        worker.onerror = (event) => fail(event.message ?? "its Worker did not start");
        worker.onmessage = ({ data }) => {
          if ("error" in data) fail(data.error);
          else if (data.report) resolve(data.report);
          else onRun(data.runs);
        };
        worker.postMessage({ job });
      }, reject);
    });
  }
}
