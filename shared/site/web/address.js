// A game in the part of an address after '#'. docs/play-page.md describes the format.
"use strict";

/**
 * @typedef {object} GameRequest
 * @property {string} structure "array", "singly", "doubly", "ring", "race", or a combination to race with the four
 * @property {Record<string, string>} flags the games' flags without "--"; "" if one takes no value
 * @property {{name: string, contents: string | Uint8Array}} [file]
 */

const FLAGS_WITH_A_VALUE = ["level", "rules", "size", "seed", "tick"];
const FLAGS_WITHOUT_A_VALUE = ["wrap", "autopilot", "paused"];

/**
 * Throws an Error if the address has lost its end.
 * @param {string} hash
 * @returns {GameRequest}
 */
function requestInAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1).replace(/%.?$/, "")); // half of an escape is no character
  /** @type {GameRequest} */
  const request = { structure: fields.get("show") || "race", flags: {} };
  for (const [name, value] of fields) {
    if (FLAGS_WITH_A_VALUE.includes(name) && value) request.flags[name] = value.slice(0, 100);
    if (FLAGS_WITHOUT_A_VALUE.includes(name)) request.flags[name] = "";
  }
  const contents = fields.get("game");
  const length = fields.has("length") ? Number(fields.get("length")) : undefined;
  if (length !== undefined && (contents === null || contents.length < length)) {
    throw new Error("This link was cut short, so its game cannot be shown. Ask for the whole link, or for the saved file.");
  }
  if (contents !== null) request.file = { name: fields.get("name") || "link", contents: contents.slice(0, length) };
  return request;
}

/**
 * A file that was opened from disk is left out.
 * @param {GameRequest} request
 * @returns {string}
 */
function addressOfRequest({ structure, flags, file }) {
  // The length comes first, so that it is still there when an app cuts the link.
  const fields = new URLSearchParams(
    typeof file?.contents === "string"
      ? { length: String(file.contents.length), show: structure, ...flags, name: file.name, game: file.contents }
      : { show: structure, ...flags },
  );
  // Game files are full of commas and colons, and an address may hold both as they are.
  return `#${fields.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}
