// Turns keys, swipes and the arrow buttons into the letters that a LiveGame takes.
"use strict";

/** These keys go by their place on the keyboard, whatever is printed on them. @type {Record<string, string>} */
const STEERING_KEYS = {
  ArrowUp: "w", ArrowLeft: "a", ArrowDown: "s", ArrowRight: "d",
  KeyW: "w", KeyA: "a", KeyS: "s", KeyD: "d",
};
/** @type {Record<string, string>} */
const SIGNS_BY_PLACE = { Comma: ",", Period: "." };
const GAME_LETTERS = /^[wasdhjklpfovrnb,.+=-]$/;
const SWIPE_PIXELS = 18;

/**
 * Any other key goes by its name. If that is a Russian letter, say, or a French é, its place decides.
 * @param {KeyboardEvent} event
 * @returns {string} "" if the key does nothing
 */
function letterOfKey({ key, code }) {
  const steering = STEERING_KEYS[key] ?? STEERING_KEYS[code];
  if (steering) return steering;
  const name = key === " " ? "p" : key.toLowerCase();
  if (/^[wasd]$/.test(name)) return code ? "" : name; // a keyboard on a screen has no places
  if (/^([a-z\d,.+=?-]|escape)$/.test(name)) return name;
  const place = key.length === 1 ? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SIGNS_BY_PLACE[code] : "";
  return place?.toLowerCase() ?? "";
}

/**
 * Space presses a button that Tab has just reached, as on any page. After that it plays or pauses.
 * @returns {(event: KeyboardEvent) => boolean} whether a key is left to the control that has the focus
 */
function watchControls() {
  let hasTabbed = false;
  addEventListener("keyup", ({ key }) => (hasTabbed ||= key === "Tab"));
  for (const type of ["click", "close"]) addEventListener(type, () => (hasTabbed = false), { capture: true });
  return ({ key, target }) =>
    target instanceof Element &&
    Boolean(target.closest("select, dialog[open]") ?? (key === " " && hasTabbed && target.closest("button")));
}

/** @param {LiveGame} game */
function listenToKeys(game) {
  const isForAControl = watchControls();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isForAControl(event)) return;
    const letter = letterOfKey(event);
    if (GAME_LETTERS.test(letter)) {
      game.press(letter);
    } else if (letter === "escape") {
      game.pause();
      setText("message", "");
    } else if (letter === "m") {
      game.pause();
      control("game", HTMLElement).focus();
    } else if (letter === "?") {
      openDialog(game, "keys-dialog");
    } else if (!/^\d$/.test(letter) || !game.view?.press(letter)) {
      return;
    }
    event.preventDefault();
  });
  // Some browsers press a button when Space comes up, whatever became of its way down.
  addEventListener("keyup", (event) => event.key === " " && !isForAControl(event) && event.preventDefault());
}

/** @param {LiveGame} game */
function listenToSwipes(game) {
  /** @type {PointerEvent | undefined} */
  let start;
  let lastLetter = "";
  const view = control("view", HTMLElement);
  view.addEventListener("pointerdown", (event) => {
    start = event.target instanceof Node && game.view?.board.contains(event.target) ? event : undefined;
    lastLetter = "";
  });
  // One long stroke can make several turns.
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId || event.buttons === 0) return;
    const across = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const letter = Math.abs(across) > Math.abs(down) ? (across > 0 ? "d" : "a") : down > 0 ? "s" : "w";
    if (letter !== lastLetter) game.press(letter);
    lastLetter = letter;
    start = event;
  });
  addEventListener("pointerup", () => (start = undefined));
}

/** @param {LiveGame} game */
function listenToArrowButtons(game) {
  for (const button of control("pad", HTMLElement).querySelectorAll("button")) {
    const press = () => game.press(button.dataset.key ?? "");
    // The turn is made when the finger lands. By the time that it lifts, the snake has moved on.
    button.addEventListener("pointerdown", press);
    button.addEventListener("click", ({ detail }) => detail === 0 && press()); // a keyboard's click
  }
}
