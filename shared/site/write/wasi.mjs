// The little of an operating system that the compiler and a student's program need, in memory.
// A program gets no other way out of its WebAssembly.

const [BAD_DESCRIPTOR, TOO_LARGE, NO_SUCH_FILE, UNSUPPORTED] = [8, 22, 44, 52];
const [DEVICE, FOLDER, REGULAR] = [2, 3, 4];
const [FACTS, ROOT] = [3, 4];

export const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
export const decode = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);

/** Thrown by a program's exit(). */
export class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = status;
  }
}

class Entry {
  static count = 0;
  number = ++Entry.count;

  /** @param {number} kind @param {Uint8Array} room */
  constructor(kind, room = new Uint8Array()) {
    this.kind = kind;
    this.room = room;
    this.size = room.length;
  }

  get bytes() {
    return this.room.subarray(0, this.size);
  }

  /** @param {number} size */
  resize(size) {
    if (size > this.room.length) {
      const old = this.bytes;
      this.room = new Uint8Array(2 * size);
      this.room.set(old);
    }
    this.room.fill(0, this.size, size);
    this.size = size;
  }
}

/** Files by their paths, which have no "/" in front. */
export class Disk {
  /** @param {Disk} [below] its files are seen too, and must only be read */
  constructor(below) {
    /** @type {Map<string, Entry>} */
    this.entries = new Map(below?.entries ?? [["", new Entry(FOLDER)]]);
  }

  /** @param {string} path @param {Uint8Array} bytes */
  write(path, bytes) {
    for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) {
      if (!this.entries.has(path.slice(0, end))) this.entries.set(path.slice(0, end), new Entry(FOLDER));
    }
    const entry = new Entry(REGULAR, bytes);
    this.entries.set(path, entry);
    return entry;
  }

  /** @param {string} path */
  read(path) {
    const entry = this.entries.get(path);
    if (!entry) throw new Error(`there is no file ${path}`);
    return entry.bytes;
  }
}

/** One run of one program. */
export class Process {
  static MOST_OUTPUT = 4 << 20; // of more, the end is kept

  #output = new Entry(DEVICE);
  #facts = new Entry(DEVICE);
  #nowhere = new Entry(DEVICE);
  /** @type {({entry: Entry, at: number, appends?: boolean, path?: string} | undefined)[]} */
  #open;
  #memory = new WebAssembly.Memory({ initial: 0 });

  /** @param {Disk} disk @param {string[]} words @param {number} largestFile in bytes */
  constructor(disk, words, largestFile) {
    this.disk = disk;
    this.words = words.map((word) => encode(`${word}\0`));
    this.largestFile = largestFile;
    const entries = [this.#nowhere, this.#output, this.#output, this.#facts, new Entry(FOLDER)];
    this.#open = entries.map((entry) => ({ entry, at: 0, appends: true, path: "" }));
  }

  /** Standard output and error together. */
  get output() {
    return decode(this.#output.bytes);
  }

  /** What it wrote to descriptor 3. */
  get facts() {
    return decode(this.#facts.bytes);
  }

  /** @param {WebAssembly.Module} module @param {WebAssembly.Imports} more */
  load(module, more = {}) {
    const calls = new Proxy(this.#calls(), { get: (known, name) => Reflect.get(known, name) ?? (() => UNSUPPORTED) });
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls, ...more });
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    return /** @type {Record<string, Function>} */ (exports);
  }

  /** A part of the program's memory. @param {number} start @param {number} size */
  bytes(start, size) {
    return new Uint8Array(this.#memory.buffer, start >>> 0, size >>> 0);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    this.#write(1, bytes);
  }

  /** @param {number} descriptor @param {Uint8Array} bytes */
  #write(descriptor, bytes) {
    const file = this.#open[descriptor];
    if (!file) return BAD_DESCRIPTOR;
    const { entry } = file;
    if (entry === this.#nowhere) return 0;
    if (entry === this.#output && entry.size > Process.MOST_OUTPUT) {
      entry.room.copyWithin(0, entry.size - Process.MOST_OUTPUT / 2, entry.size);
      entry.size = Process.MOST_OUTPUT / 2;
    }
    const at = file.appends ? entry.size : file.at;
    if (at + bytes.length > this.largestFile) return TOO_LARGE;
    entry.resize(Math.max(entry.size, at + bytes.length));
    entry.room.set(bytes, at);
    file.at = at + bytes.length;
    return 0;
  }

  /** @returns {Record<string, (...values: any[]) => number>} */
  #calls() {
    const { entries } = this.disk;
    const view = () => new DataView(this.#memory.buffer);
    /** @type {(at: number, value: number) => number} */
    const put32 = (at, value) => (view().setUint32(at, value, true), 0);
    /** @type {(at: number, value: number | bigint) => number} */
    const put64 = (at, value) => (view().setBigUint64(at, BigInt(value), true), 0);
    /** @type {(list: number, count: number) => Uint8Array[]} */
    const pieces = (list, count) =>
      Array.from({ length: count }, (_, i) =>
        this.bytes(view().getUint32(list + 8 * i, true), view().getUint32(list + 8 * i + 4, true)));
    /** @type {(folder: number, start: number, size: number) => string} */
    const pathAt = (folder, start, size) => {
      const parts = [];
      for (const part of `${this.#open[folder]?.path}/${decode(this.bytes(start, size))}`.split("/")) {
        if (part === "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
      }
      return parts.join("/");
    };
    /** @type {(entry: Entry | undefined, out: number) => number} */
    const describe = (entry, out) => {
      if (!entry) return NO_SUCH_FILE;
      this.bytes(out, 64).fill(0)[16] = entry.kind;
      return put64(out + 8, entry.number) + put64(out + 24, 1) + put64(out + 32, entry.size);
    };
    /** @type {(descriptor: number, list: number, count: number, from: number, out: number) => number} */
    const read = (descriptor, list, count, from, out) => {
      let done = 0;
      for (const piece of pieces(list, count)) {
        const part = this.#open[descriptor]?.entry.bytes.subarray(from + done, from + done + piece.length) ?? [];
        piece.set(part);
        done += part.length;
      }
      put32(out, done);
      return done;
    };

    return {
      args_sizes_get: (count, size) =>
        put32(count, this.words.length) + put32(size, this.words.reduce((sum, word) => sum + word.length, 0)),
      args_get: (list, start) => {
        for (const [i, word] of this.words.entries()) {
          put32(list + 4 * i, start);
          this.bytes(start, word.length).set(word);
          start += word.length;
        }
        return 0;
      },
      environ_sizes_get: (count, size) => put32(count, 0) + put32(size, 0),
      environ_get: () => 0,
      clock_time_get: (_clock, _precision, out) =>
        put64(out, Math.round((performance.timeOrigin + performance.now()) * 1e6)),
      random_get: (start, size) => (this.bytes(start, size).forEach((_, i, all) => (all[i] = Math.random() * 256)), 0),
      poll_oneoff: (_wanted, events, _count, out) => (this.bytes(events, 32).fill(0), put32(out, 1)), // no sleep takes time
      proc_exit: (status) => {
        throw new Exit(status);
      },

      // The C library looks for folders from descriptor 3 on, and passes over any other kind.
      fd_prestat_get: (descriptor, out) =>
        descriptor > ROOT ? BAD_DESCRIPTOR : put32(out, descriptor === FACTS ? 1 : 0) + put32(out + 4, 1),
      fd_prestat_dir_name: (_descriptor, start) => (this.bytes(start, 1).set(encode("/")), 0),
      fd_fdstat_get: (descriptor, out) => {
        this.bytes(out, 24).fill(255).fill(0, 0, 8)[0] = this.#open[descriptor]?.entry.kind ?? 0;
        return this.#open[descriptor] ? 0 : BAD_DESCRIPTOR;
      },
      fd_fdstat_set_flags: () => 0,
      fd_filestat_get: (descriptor, out) => describe(this.#open[descriptor]?.entry, out),
      fd_filestat_set_size: (descriptor, size) => (this.#open[descriptor]?.entry.resize(Number(size)), 0),
      fd_close: (descriptor) => ((this.#open[descriptor] = undefined), 0),
      fd_renumber: (from, to) => (([this.#open[to], this.#open[from]] = [this.#open[from], undefined]), 0),
      fd_pread: (descriptor, list, count, from, out) => (read(descriptor, list, count, Number(from), out), 0),
      fd_read: (descriptor, list, count, out) => {
        const file = this.#open[descriptor];
        if (file) file.at += read(descriptor, list, count, file.at, out);
        return file ? 0 : BAD_DESCRIPTOR;
      },
      fd_write: (descriptor, list, count, out) => {
        const all = pieces(list, count);
        put32(out, all.reduce((sum, piece) => sum + piece.length, 0));
        return all.reduce((error, piece) => error || this.#write(descriptor, piece), 0);
      },
      fd_seek: (descriptor, offset, whence, out) => {
        const file = this.#open[descriptor];
        if (!file) return BAD_DESCRIPTOR;
        file.at = [0, file.at, file.entry.size][whence] + Number(offset);
        return put64(out, file.at);
      },
      fd_readdir: (descriptor, start, room, first, out) => {
        const folder = this.#open[descriptor]?.path;
        const records = [...entries]
          .filter(([path]) => path !== "" && path.slice(0, Math.max(path.lastIndexOf("/"), 0)) === folder)
          .map(([path, entry], i) => {
            const name = encode(path.slice(path.lastIndexOf("/") + 1));
            const head = new Uint32Array([i + 1, 0, entry.number, 0, name.length, entry.kind]);
            return [...new Uint8Array(head.buffer), ...name];
          });
        const listed = records.slice(Number(first)).flat().slice(0, room);
        this.bytes(start, room).set(listed);
        return put32(out, listed.length);
      },

      path_filestat_get: (folder, _flags, start, size, out) => describe(entries.get(pathAt(folder, start, size)), out),
      path_open: (folder, _flags, start, size, how, _rights, _inherited, mode, out) => {
        const [creates, empties, appends] = [how & 1, how & 8, mode & 1].map(Boolean);
        const path = pathAt(folder, start, size);
        let entry = path === "dev/null" ? this.#nowhere : entries.get(path);
        if (!entry && creates) entry = this.disk.write(path, new Uint8Array());
        if (!entry) return NO_SUCH_FILE;
        if (empties) entry.resize(0);
        const free = this.#open.indexOf(undefined, ROOT);
        const descriptor = free < 0 ? this.#open.length : free;
        this.#open[descriptor] = { entry, at: 0, appends, path };
        return put32(out, descriptor);
      },
      path_unlink_file: (folder, start, size) => (entries.delete(pathAt(folder, start, size)) ? 0 : NO_SUCH_FILE),
      path_rename: (folder, start, size, toFolder, toStart, toSize) => {
        const entry = entries.get(pathAt(folder, start, size));
        if (!entry) return NO_SUCH_FILE;
        entries.delete(pathAt(folder, start, size));
        entries.set(pathAt(toFolder, toStart, toSize), entry);
        return 0;
      },
    };
  }
}

/** Calls a program's code, and returns the status with which it exits. @param {() => void} start */
export function statusOf(start) {
  try {
    start();
    return 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  }
}
