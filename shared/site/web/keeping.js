// Keeps a tab's games in the browser, so that they come back after a reload or a visit elsewhere.
"use strict";

/**
 * @typedef {object} Bookmark a game, and how far it has been played
 * @property {GameRequest} request
 * @property {string} [progress] only the engine reads it
 * @property {boolean} [steered] whether it has moves that no file holds
 *
 * @typedef {object} KeptGames
 * @property {string} hash the page's address at the time
 * @property {Bookmark} current
 * @property {Bookmark} [before] the last steered game that another one replaced
 */

const IS_FRAMED = window.parent !== window;

// The frames of one course page share their storage, so each keeps its games under its own address.
const KEPT_GAMES_KEY = `snake-suite-games${IS_FRAMED ? location.hash : ""}`;

/**
 * @param {KeptGames} games
 * @returns {boolean} false if the browser stores nothing, or has no room
 */
function keepGames(games) {
  try {
    sessionStorage.removeItem(KEPT_GAMES_KEY);
    const text = JSON.stringify(games, (_, value) =>
      value instanceof Uint8Array ? { bytes: Array.from(value, (byte) => String.fromCharCode(byte)).join("") } : value,
    );
    sessionStorage.setItem(KEPT_GAMES_KEY, text);
    return true;
  } catch {
    return false;
  }
}

/** @returns {KeptGames | null} */
function keptGames() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT_GAMES_KEY) ?? "null", (_, value) =>
      typeof value?.bytes === "string" ? Uint8Array.from(value.bytes, (sign) => String(sign).charCodeAt(0)) : value,
    );
  } catch {
    return null;
  }
}

/**
 * A link to a game starts that game. Every other way to this page, and a frame, brings the last game back.
 * @param {KeptGames} kept
 * @returns {boolean}
 */
function isReturnTo(kept) {
  const [visit] = performance.getEntriesByType("navigation");
  const followedALink = visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
  return !location.hash || (location.hash === kept.hash && (IS_FRAMED || !followedALink));
}
