// The page's side of worker.mjs. It fetches the compiler once, and keeps it in the browser's cache.

/** @typedef {typeof import("./worker.mjs").JOBS} Jobs */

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

/** What a job is rejected with after stop(). */
export class Stopped extends Error {}

export class Workshop {
  onTesting = () => {};
  /** @type {Promise<Blob[]> | undefined} */
  #parts;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (result: any) => void, reject: (error: Error) => void}[]} in the order in which they will end */
  #waiting = [];
  #stops = new AbortController();
  #onProgress;

  /** @param {(done: number, whole: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** Throws an Error for the student. The next call then tries again. */
  async prepare() {
    const parts = await (this.#parts ??= fetchParts(this.#onProgress)).catch((error) => {
      this.#parts = undefined;
      throw new Error(`The compiler could not be fetched (${error}). Connect to the network, and reload this page.`, { cause: error });
    });
    if (this.#worker) return;
    const fail = (/** @type {string} */ cause) =>
      this.#end(new Error(`The checker itself failed, so there is no mark (${cause}). Close other tabs, and try again.`));
    this.#worker = new Worker(`write/worker.js?for=${PARTS.at(-1)?.file}`);
    this.#worker.onerror = (event) => fail(event.message ?? "its Worker did not start");
    this.#worker.onmessage = ({ data }) => {
      if ("error" in data) fail(data.error);
      else if (data.isTesting) this.onTesting();
      else this.#waiting.shift()?.resolve(data.result);
    };
    this.#post("load", [parts]).catch(() => {}); // the jobs behind it fail too
  }

  /**
   * @template {keyof Jobs} Name
   * @param {Name} name @param {Parameters<Jobs[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Jobs[Name]>>>}
   */
  async run(name, ...values) {
    if (!this.#worker) {
      const { signal } = this.#stops;
      await new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(new Stopped()));
        this.prepare().then(resolve, reject);
      });
    }
    return this.#post(name, values);
  }

  /** Ends every job that has not ended, wherever it is. */
  stop() {
    this.#stops.abort();
    this.#stops = new AbortController();
    if (this.#waiting.length === 0) return;
    this.#end(new Stopped());
    this.prepare().catch(() => {});
  }

  /** @param {string} name @param {unknown[]} values @returns {Promise<any>} */
  #post(name, values) {
    this.#worker?.postMessage({ name, values });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Error} reason */
  #end(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}
