// Two things about the WebAssembly format for which the page's compiler has no tool.
import { decode } from "./wasi.mjs";

class Reader {
  /** @param {Uint8Array} bytes @param {number} at */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  number() {
    let value = 0;
    for (let shift = 1; ; shift *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte % 128) * shift;
      if (!(byte >= 128)) return value;
    }
  }

  name() {
    const size = this.number();
    return decode(this.bytes.subarray(this.at, (this.at += size)));
  }

  /** Stops at the contents of each section up to `end`. @param {number} end */
  *sections(end) {
    while (this.at < end) {
      const [start, id, size] = [this.at, this.number(), this.number()];
      const next = this.at + size;
      yield { start, id, end: next };
      this.at = next;
    }
  }
}

const HEADER_BYTES = 8;

/** A stack trace counts from the start of the file, and debug information from here. @param {Uint8Array} program */
export function startOfCode(program) {
  const CODE = 10;
  const reader = new Reader(program, HEADER_BYTES);
  for (const { id } of reader.sections(program.length)) {
    if (id === CODE) break;
  }
  return reader.at;
}

/**
 * Makes every name that an object file defines private, as objcopy does natively. Otherwise the
 * linker would share one std::vector between the harness and the student, whose copy is counted.
 * It also gives constants a size of 0, because nm would list them as static variables.
 * The format is in "Linking.md" of WebAssembly's tool conventions.
 * @param {Uint8Array} object
 */
export function hideNames(object) {
  const [CUSTOM, SEGMENTS, GROUPS, SYMBOLS, IGNORED] = [0, 5, 7, 8, 0];
  const [DATA, SECTION] = [1, 3];
  const [BINDING, LOCAL, UNDEFINED, HAS_NAME] = [3, 2, 0x10, 0x40];
  const reader = new Reader(object, HEADER_BYTES);
  /** @type {{segment: number, size: Uint8Array}[]} */
  const data = [];
  /** @type {string[]} */
  const segments = [];

  const readSymbol = () => {
    const [kind, flagsAt, flags] = [reader.number(), reader.at, reader.number()];
    const isDefined = !(flags & UNDEFINED);
    if (isDefined) object[flagsAt] = (object[flagsAt] & ~BINDING) | LOCAL;
    if (kind !== DATA) reader.number();
    if (kind === DATA || (kind !== SECTION && (isDefined || flags & HAS_NAME))) reader.name();
    if (kind === DATA && isDefined) {
      const [segment, , sizeAt] = [reader.number(), reader.number(), reader.at, reader.number()];
      data.push({ segment, size: object.subarray(sizeAt, reader.at) });
    }
  };
  const readSegment = () => segments.push([reader.name(), reader.number(), reader.number()].join(" "));

  for (const section of reader.sections(object.length)) {
    if (section.id !== CUSTOM || reader.name() !== "linking") continue;
    reader.number();
    for (const { start, id } of reader.sections(section.end)) {
      if (id === GROUPS) object[start] = IGNORED;
      if (id !== SYMBOLS && id !== SEGMENTS) continue;
      for (let left = reader.number(); left > 0; --left) (id === SYMBOLS ? readSymbol : readSegment)();
    }
  }
  for (const { segment, size } of data) {
    if (segments[segment].startsWith(".rodata")) size.set(size.map((byte) => byte & 128));
  }
}
