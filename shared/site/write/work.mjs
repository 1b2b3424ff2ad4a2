// A student's work on one exercise, in the browser's storage. docs/write.md has the format, which
// every later release must read.

/** @typedef {{code: string, time: number}} Version */

export class Work {
  /** @type {string | undefined} the code that this tab last stored or read */
  code;
  /** @type {Version[]} what a reset, other code or another tab has replaced, the newest first */
  earlier = [];
  isRefused = false;

  /** @param {string} exercise */
  constructor(exercise) {
    this.key = `snake-suite-write/${exercise}`;
    this.read();
  }

  /** Returns whether another tab has changed the code. */
  read() {
    const known = this.code;
    try {
      const text = localStorage.getItem(this.key);
      if (text !== null && !this.isRefused) ({ code: this.code, earlier: this.earlier } = Work.#parse(text));
    } catch {
      this.isRefused = true;
    }
    return this.code !== known;
  }

  /**
   * Returns whether it met changes from another tab, which it has then put among the earlier ones.
   * @param {string} code
   * @param {boolean} keepsOld whether the code before this one goes there too
   */
  save(code, keepsOld) {
    const isClash = this.read() && this.code !== code;
    const old = this.code;
    if ((keepsOld || isClash) && old !== undefined && old !== code) {
      this.earlier = [{ code: old, time: Date.now() }, ...this.earlier.filter((version) => version.code !== old)];
    }
    this.code = code;
    try {
      localStorage.setItem(this.key, JSON.stringify({ format: 1, code, earlier: this.earlier }));
      this.isRefused = false;
    } catch {
      this.isRefused = true;
    }
    return isClash;
  }

  /** What cannot be read is shown as it is, so that nothing is thrown away. @param {string} text */
  static #parse(text) {
    try {
      const { code, earlier } = JSON.parse(text);
      if (typeof code === "string" && Array.isArray(earlier)) return { code, earlier };
    } catch {
      // It is no JSON.
    }
    return { code: text, earlier: [] };
  }
}
