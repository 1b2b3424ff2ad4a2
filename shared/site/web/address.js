// A game in the part of an address after '#'. docs/site.md describes the format.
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
 * @param {string} hash
 * @returns {GameRequest}
 */
function requestInAddress(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {GameRequest} */
  const request = { structure: fields.get("show") || "race", flags: {} };
  for (const [name, value] of fields) {
    if (FLAGS_WITH_A_VALUE.includes(name) && value) request.flags[name] = value.slice(0, 100);
    if (FLAGS_WITHOUT_A_VALUE.includes(name)) request.flags[name] = "";
  }
  const contents = fields.get("game");
  if (contents !== null) request.file = { name: fields.get("name") || "link", contents };
  return request;
}

/**
 * A file that was opened from disk is left out.
 * @param {GameRequest} request
 * @returns {string}
 */
function addressOfRequest({ structure, flags, file }) {
  const fields = new URLSearchParams({ show: structure, ...flags });
  if (typeof file?.contents === "string") {
    fields.set("name", file.name);
    fields.set("game", file.contents);
  }
  // Game files are full of commas and colons, and an address may hold both as they are.
  return `#${fields.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}
