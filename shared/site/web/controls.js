// Starts the Play page, and turns its lists, buttons and files into calls of its LiveGame.
"use strict";

const MOST_FILE_BYTES = 65 * 2 ** 20; // a little more than the game accepts, so that it can say so

/**
 * @param {LiveGame} game
 * @param {string} id
 */
function openDialog(game, id) {
  game.pause();
  control(id, HTMLDialogElement).showModal();
}

/**
 * A browser reports a change even while keys only move through a list, or Esc closes it. So with
 * the keyboard only Enter chooses, and Esc or Tab leaves the game as it is.
 * @param {LiveGame} game
 * @param {HTMLSelectElement} list
 * @param {() => void} choose
 */
function listenToList(game, list, choose) {
  let usesKeys = false;
  let hasMoved = false;
  /** @param {boolean} chosen */
  const leave = (chosen) => {
    if (chosen) choose();
    control("view", HTMLElement).focus({ preventScroll: true }); // the arrow keys steer again
  };
  /** @param {KeyboardEvent} event */
  const leaveByKey = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    leave(event.key === "Enter" && hasMoved);
  };
  list.addEventListener("focus", () => game.pause());
  list.addEventListener("pointerdown", () => (usesKeys = false));
  list.addEventListener("keydown", (event) => {
    usesKeys = true;
    leaveByKey(event);
  });
  list.addEventListener("keyup", leaveByKey); // an open list keeps the keydown to itself
  list.addEventListener("change", () => {
    hasMoved = true;
    if (usesKeys) setText("status", "Press Enter to start this game, or Esc to go back to yours.");
    else leave(true);
  });
  list.addEventListener("blur", () => {
    usesKeys = hasMoved = false;
    game.showChoices();
  });
}

/** @param {LiveGame} game */
function listenToChoices(game) {
  const structure = control("structure", HTMLSelectElement);
  const games = control("game", HTMLSelectElement);
  const startChosenGame = () => {
    const flags = Object.fromEntries(new URLSearchParams(games.value));
    game.choose({ request: { structure: structure.value, flags } });
  };
  listenToList(game, games, startChosenGame);
  listenToList(game, structure, () => game.choose({ request: { ...game.request, structure: structure.value } }));
}

/** @param {LiveGame} game */
function listenToButtons(game) {
  const panel = control("panel", HTMLElement);
  for (const button of panel.querySelectorAll("button")) {
    const key = button.dataset.key;
    if (key) button.addEventListener("click", () => game.press(key));
  }
  const more = control("more", HTMLElement);
  more.addEventListener("click", () => more.setAttribute("aria-expanded", String(panel.classList.toggle("open"))));
  control("keys", HTMLElement).addEventListener("click", () => openDialog(game, "keys-dialog"));
  control("dismiss", HTMLElement).addEventListener("click", () => {
    setText("message", "");
    control("view", HTMLElement).focus({ preventScroll: true });
  });
  // The view opens its own Help. No key steers while that is open.
  control("view", HTMLElement).addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.closest("dialog")) game.pause();
  });
  // A form could close its dialog with no script, but a frame may forbid forms.
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

/** @param {LiveGame} game */
function listenToFiles(game) {
  /** @param {File | undefined} file */
  const open = async (file) => {
    if (!file) return;
    try {
      const contents = new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer());
      game.choose({ request: { structure: game.request.structure, flags: {}, file: { name: file.name, contents } } });
    } catch {
      setText("message", `${file.name}: the browser cannot read this file`);
    }
  };
  const picker = control("file", HTMLInputElement);
  control("open", HTMLElement).addEventListener("click", () => {
    game.pause();
    picker.click();
  });
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = ""; // so that the same file can be opened again after an edit
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

/** @param {LiveGame} game */
function startGameInAddress(game) {
  try {
    game.start({ request: requestInAddress(location.hash) });
  } catch (error) {
    game.showError(error);
  }
}

/** @param {LiveGame} game */
function startFirstGame(game) {
  const kept = keptGames();
  game.start({ request: game.request }); // what stays on the screen if the next is refused
  game.offerBack(kept?.before);
  if (kept && isReturnTo(kept)) {
    game.choose(kept.current);
  } else {
    game.offerBack(kept?.current);
    if (location.hash) startGameInAddress(game);
  }
}

/** @param {LiveGame} game */
function startStudentsGame(game) {
  control("structure", HTMLElement).replaceChildren(new Option("Your snake", "yours"), new Option("Race the four", "yours-race"));
  control("share", HTMLElement).hidden = true; // a link would not hold the code
  game.start({ request: { structure: "yours", flags: {} } });
}

/** @param {LiveGame} game */
function listenToLeaving(game) {
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    game.pause();
    game.keep();
  });
  addEventListener("beforeunload", (event) => game.keep() || event.preventDefault());
  // After a click beside its frame the keys no longer arrive, and the snake would run into a wall.
  addEventListener("blur", () => game.noticeFocus());
  addEventListener("focus", () => game.noticeFocus());
}

/** Tells the style sheet how much of the screen lies above the board, so that the board fits in the rest. */
function watchRoomAbove() {
  const view = control("view", HTMLElement);
  const measure = () => view.style.setProperty("--above", `${view.getBoundingClientRect().top + scrollY}px`);
  new ResizeObserver(measure).observe(control("panel", HTMLElement));
  measure();
}

/** @returns {Promise<void>} */
async function startPlayPage() {
  watchRoomAbove();
  /** @type {GameEngine | undefined} Write shows this page in a frame, and lends it an engine that has the student's snake */
  const lent = Reflect.get(frameElement ?? {}, "guestEngine");
  const engine = lent ?? (await Engine.load());
  const game = new LiveGame(engine);
  if (lent) RaceView.howToTrace = () => "To see its nodes, go back to the code and press See it.";
  if (lent) startStudentsGame(game);
  else startFirstGame(game);
  addEventListener("hashchange", () => startGameInAddress(game));
  listenToLeaving(game);
  listenToKeys(game);
  listenToSwipes(game);
  listenToArrowButtons(game);
  listenToChoices(game);
  listenToButtons(game);
  listenToFiles(game);
  listenToSaving(game, engine);
  listenToSharing(game, engine);
}

addEventListener("DOMContentLoaded", () =>
  startPlayPage().catch((error) => {
    setText("status", "The game could not start. It needs a browser from 2023 or later, with WebAssembly.");
    setText("message", String(error));
  }),
);
