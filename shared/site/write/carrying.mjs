// Code on its way in or out: in a file, or in a link.

const LARGEST_BYTES = 1 << 20; // as for the checker

/** Throws an Error for the student. @param {File} file */
export async function codeInFile(file) {
  if (file.size > LARGEST_BYTES) throw new Error(`${file.name} is larger than a megabyte, so it is probably not your code.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
  const code = new TextDecoder(encoding).decode(bytes);
  if (code.includes("\0") || code.trim() === "") throw new Error(`${file.name} is empty, or is not text. Open your snake.cpp.`);
  return code.replace(/\r\n?/g, "\n");
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} code */
export async function packForLink(code) {
  const zipped = await new Response(new Blob([code]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an Error for the student. @param {string} packed */
export async function codeInLink(packed) {
  let size = 0;
  const limit = new TransformStream({
    transform(piece, out) {
      if ((size += piece.length) > LARGEST_BYTES) out.error(new RangeError());
      else out.enqueue(piece);
    },
  });
  try {
    const zipped = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    return await new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
  } catch {
    throw new Error(size > LARGEST_BYTES ? "The code in this link is larger than a megabyte." : "This link is damaged or cut off. Ask for it again.");
  }
}
